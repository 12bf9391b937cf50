cimport cython

from aggro.base.axes cimport Axes
from aggro.base.numeric cimport ceil, floor, sqrt
from aggro.base.place cimport Place
from aggro.navigation.grid.navgrid cimport NavGrid, cells_needed
from aggro.space.grid.probe cimport Probe
from aggro.navigation.grid.search cimport GridSearch

cdef double INFINITY, _FIRST_TILES, _NEAR_ENOUGH
cdef int MOST_BODY_TILES, SHUT


@cython.final
cdef class Pathfinder:
    cdef readonly Probe probe
    cdef readonly dict costs
    cdef public object budget
    cdef dict _grids, _prices, _rooms, _surveys
    cdef readonly Py_ssize_t work
    cdef NavGrid _grid
    cdef double _half_w, _half_h
    cdef int _mask

    cpdef void fit(self, double half_w, double half_h, int mask)
    cpdef list find(self, tuple start, tuple goal, double half_w, double half_h, int mask, bint smooth)
    @cython.locals(half_w=double, half_h=double, search=GridSearch)
    cpdef tuple route(self, Place first, Place last, double radius, int mask, bint smooth, Axes axes)
    @cython.locals(x=double, y=double, goal_x=double, goal_y=double, search=GridSearch)
    cdef list _short_way(self, tuple start, tuple goal, bint smooth)
    cdef list _exact_way(self, tuple start, tuple goal, bint smooth)
    @cython.locals(search=GridSearch)
    cdef GridSearch _search(self, tuple start, tuple goal)
    cpdef bint is_giant(self) except? -1
    @cython.locals(across=Py_ssize_t, down=Py_ssize_t, node=Py_ssize_t, col=Py_ssize_t, row=Py_ssize_t)
    cpdef tuple foothold(self, double x, double y, bint must_walk)
    cpdef double fair_length(self, tuple start, tuple goal) except? -1
    cpdef GridSearch wide_search(self, tuple start, tuple goal)
    @cython.locals(search=GridSearch)
    cpdef double way_length(self, tuple start, tuple goal, double longest, double most_work) except? -1
    cdef double _measure(self, GridSearch search, tuple start, tuple goal, double limit) except? -1
    cdef list _points(self, GridSearch search, tuple start, tuple goal, bint smooth)
    cdef tuple _clear_of_walls(self, Place end, double half_w, double half_h, int mask)
    cpdef tuple room_near(self, double x, double y)
    @cython.locals(grid=NavGrid)
    cpdef NavGrid grid(self, bint is_exact=*)
    @cython.locals(span=double, first=double)
    cpdef bint is_clear(self, double x, double y, double to_x, double to_y) except? -1
    cdef bint _can_move(self, double x, double y, double dx, double dy) except? -1
    cpdef bint is_direct(self, double x, double y, double to_x, double to_y) except? -1
    @cython.locals(samples=Py_ssize_t, sample=Py_ssize_t, share=double)
    cdef double _extra_cost(self, double x, double y, double to_x, double to_y) except? -1
    cpdef double price(self, list points) except? -1
    cpdef list straighten(self, list points)
    @cython.locals(clear=Py_ssize_t, blocked=Py_ssize_t, stride=Py_ssize_t, trial=Py_ssize_t)
    cpdef Py_ssize_t farthest_clear(self, list points, Py_ssize_t start) except? -1
    @cython.locals(a=tuple, b=tuple)
    cdef bint _is_shortcut(self, list points, Py_ssize_t first, Py_ssize_t last) except? -1


@cython.locals(x=double, y=double, last_x=double, last_y=double)
cpdef double length_of(list points) except? -1
@cython.locals(x=double, y=double, last_x=double, last_y=double, rise=double, slope=double)
cdef tuple _for_game(list points, Place first, Place last, Axes axes)
