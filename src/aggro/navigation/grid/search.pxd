cimport cython

from aggro.base.numeric cimport floor, sqrt
from aggro.base.tuples cimport pair_of_floats
from aggro.navigation.grid.navgrid cimport NavGrid
from aggro.navigation.grid.pockets cimport Approach, Flood, Nearest, Outside
from aggro.navigation.grid.visits cimport Visits

cdef double INFINITY, _ROOT_2
cdef bytes FIRST_WAY, WAYS_ON
cdef int ANY_WAY, DIAGONALS, EVEN, TURN, _CLOSED, _LONGEST_JUMP, _FLOOD_EVERY, _FLOOD_WORK


@cython.final
cdef class PathPoints:
    cdef type _kind
    cdef list points
    cdef object _shared_x, _shared_y
    cdef double _x, _y, length

    cdef inline bint add(self, double x, double y) except -1


@cython.final
cdef class GridSearch:
    cdef readonly NavGrid grid
    cdef public bint reached, makes_do
    cdef public double x, y, goal_x, goal_y, longest
    cdef public Py_ssize_t work
    cdef readonly double length, aim_x, aim_y
    cdef Visits _visits
    cdef Flood _flood
    cdef Nearest _nearest
    cdef set _sealed
    cdef list _exits, _starts
    cdef bint _is_over
    cdef long long _flood_at
    cdef Py_ssize_t _last, _scanned, _reach, _left, _right, _low, _high

    cpdef void release(self)
    @cython.locals(square=Py_ssize_t, margin=Py_ssize_t, node=Py_ssize_t)
    cdef void _aim(self, double x, double y, list exits)
    @cython.locals(visit=Py_ssize_t)
    cpdef bint advance(self, double allowance) except? -1
    cpdef double least_cost(self) except? -1
    @cython.locals(each=Py_ssize_t, node=Py_ssize_t, way=int)
    cdef bint _take(self, Py_ssize_t visit) except -1
    @cython.locals(flood=Flood)
    cdef void _flood_goal(self)
    cdef void _give_up(self, set pocket)
    cdef void _make_do(self, Nearest nearest)
    @cython.locals(other=Py_ssize_t)
    cdef void _expand_uneven(self, Py_ssize_t visit, Py_ssize_t node)
    @cython.locals(way=int, square=cython.uint, cols=cython.uint, col=Py_ssize_t, row=Py_ssize_t)
    cdef bint _expand(self, Py_ssize_t visit, Py_ssize_t node, int ways) except -1
    @cython.locals(across=int, down=int, other=int, moves=int, left=Py_ssize_t)
    cdef bint _jump_diagonally(self, Py_ssize_t visit, Py_ssize_t node, Py_ssize_t col, Py_ssize_t row, int way, double cost) except -1
    @cython.locals(limit=Py_ssize_t, length=Py_ssize_t, run=Py_ssize_t)
    cdef inline bint _jump_straight(self, Py_ssize_t visit, size_t node, Py_ssize_t col, Py_ssize_t row, int way, double cost) except -1
    @cython.locals(node=size_t, go=int, turn=int, either=int, moves=int, length=Py_ssize_t, step=Py_ssize_t, run=cython.uchar)
    cdef Py_ssize_t _scan(self, size_t start, int way, Py_ssize_t limit) except -1
    @cython.locals(near=Py_ssize_t, far=Py_ssize_t)
    cdef inline Py_ssize_t _limit(self, Py_ssize_t col, Py_ssize_t row, int way) except? -1
    @cython.locals(visit=Py_ssize_t)
    cdef bint _offer(self, Py_ssize_t node, int way, Py_ssize_t parent, double cost) except -1
    @cython.locals(trail=PathPoints, visit=Py_ssize_t, node=Py_ssize_t, parent=Py_ssize_t)
    cpdef list points(self, kind=*)
    @cython.locals(step=Py_ssize_t, across=Py_ssize_t, down=Py_ssize_t, first=cython.uint, last=cython.uint, cols=cython.uint, col=Py_ssize_t, row=Py_ssize_t)
    cdef bint _fill_in(self, PathPoints trail, Py_ssize_t node, Py_ssize_t parent) except -1
