cimport cython

from aggro.base.numeric cimport floor, sqrt
from aggro.base.tuples cimport float_pair
from aggro.navigation.grid.navgrid cimport NavGrid, ways_on
from aggro.navigation.grid.regions cimport regions_of

cdef double _ROOT_2
cdef int ANY_WAY, EVEN, TURN, _LONGEST_JUMP, _CHECK_REGIONS_AFTER


@cython.final
cdef class Visit:
    cdef Py_ssize_t node, parent
    cdef int way
    cdef bint closed
    cdef double cost, priority

    cdef void begin(self, Py_ssize_t node, int way, Py_ssize_t parent, double cost, double left)


@cython.final
cdef class PathPoints:
    cdef type _kind
    cdef list points
    cdef double _x, _y, length

    cdef inline void add(self, double x, double y)


@cython.final
cdef class GridSearch:
    cdef readonly NavGrid grid
    cdef public bint reached, makes_do
    cdef public double x, y, goal_x, goal_y
    cdef public Py_ssize_t work
    cdef readonly double length
    cdef double _aim_x, _aim_y
    cdef dict _best
    cdef list _heap, _exits, _starts
    cdef Visit _last
    cdef Py_ssize_t _expanded, _scanned, _reach, _left, _right, _low, _high

    @cython.locals(square=Py_ssize_t, margin=Py_ssize_t, node=Py_ssize_t)
    cdef void _aim(self, double x, double y, list exits)
    cpdef bint advance(self, double allowance) except? -1
    @cython.locals(each=Py_ssize_t)
    cdef bint _is_exit(self, Py_ssize_t node) except? -1
    cdef bint _give_up(self) except? -1
    @cython.locals(other=Py_ssize_t, way=int, ways=int)
    cdef void _expand(self, Visit visit)
    @cython.locals(node=Py_ssize_t, across=int, down=int, other=int, left=Py_ssize_t, cost=double)
    cdef void _jump_diagonally(self, Visit visit, Py_ssize_t col, Py_ssize_t row, int way)
    @cython.locals(go=int, turn=int, moves=int, length=Py_ssize_t, step=Py_ssize_t)
    cdef void _jump_straight(self, Visit visit, size_t node, Py_ssize_t col, Py_ssize_t row, int way, double cost)
    @cython.locals(near=Py_ssize_t, far=Py_ssize_t, in_line=bint)
    cdef Py_ssize_t _limit(self, Py_ssize_t col, Py_ssize_t row, int way) except? -1
    @cython.locals(key=object, rival=Visit, visit=Visit)
    cdef void _offer(self, Py_ssize_t node, int way, Py_ssize_t parent, double cost)
    @cython.locals(above=Visit, at=Py_ssize_t)
    cdef void _push(self, Visit visit)
    @cython.locals(top=Visit, visit=Visit, below=Visit, other=Visit, at=Py_ssize_t, child=Py_ssize_t)
    cdef Visit _pop(self)
    @cython.locals(trail=PathPoints, visit=Visit)
    cpdef list points(self, kind=*)
    @cython.locals(step=Py_ssize_t, across=Py_ssize_t, down=Py_ssize_t)
    cdef void _fill_in(self, PathPoints trail, Py_ssize_t node, Py_ssize_t parent)
