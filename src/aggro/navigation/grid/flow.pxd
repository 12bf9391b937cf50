cimport cython
from libc.stdint cimport int64_t

from aggro.base.numeric cimport ceil
from aggro.navigation.grid.navgrid cimport NavGrid

cdef double INFINITY
cdef int ANY_WAY, DIAGONALS, EVEN, _MOST_AT_ONCE, _SQUARES_TO_A_UNIT, _UNSEEN
cdef bytes FIRST_WAY, WAYS_ON


@cython.final
cdef class FlowField:
    cdef readonly NavGrid grid
    cdef public double x, y
    cdef public tuple size, instead
    cdef public Py_ssize_t work
    cdef public Py_ssize_t _bucket, _effort, _waiting
    cdef int[::1] _costs, _stacks, _tops
    cdef dict _aside, _spot_costs

    cdef inline int64_t cost_of(self, Py_ssize_t node) except? -1
    cdef int64_t _spot_cost(self, Py_ssize_t node) except? -1
    cpdef bint covers(self, Py_ssize_t node) except? -1
    cpdef double distance(self, Py_ssize_t node) except? -1
    @cython.locals(best=Py_ssize_t, node=Py_ssize_t)
    cpdef Py_ssize_t best_of(self, list nodes) except? -1
    cpdef double radius(self) except? -1
    cpdef bint is_complete(self) except? -1
    cpdef void spread(self, Py_ssize_t node, double allowance, double radius=*)
    @cython.locals(stacked=Py_ssize_t)
    cdef void _spread(self, Py_ssize_t node, double limit, double radius)
    @cython.locals(top=size_t, bottom=size_t, soon=size_t, late=size_t, before=size_t, entry=size_t, square=size_t, other=size_t, way=size_t, ways=size_t, moves=size_t, cost=int64_t, total=int64_t, least=int64_t, least_late=int64_t)
    cdef bint _expand_even(self, Py_ssize_t count) except -1
    cdef bint _put_aside(self, Py_ssize_t node, Py_ssize_t bucket) except -1
    @cython.locals(node=Py_ssize_t, stack=Py_ssize_t)
    cdef bint _take_aside(self, list nodes) except -1
    @cython.locals(other=Py_ssize_t)
    cdef void _expand_uneven(self, Py_ssize_t node, int64_t cost)
    cdef Py_ssize_t _price(self, Py_ssize_t node, Py_ssize_t other) except? -1
    cdef void _lower(self, Py_ssize_t node, int64_t cost)
    cpdef bint descend(self, Py_ssize_t node, Py_ssize_t most, list points) except? -1
    @cython.locals(other=Py_ssize_t, best=Py_ssize_t, way=int, least=double, gain=double, dx=double, dy=double)
    cdef Py_ssize_t _next(self, Py_ssize_t node) except? -1
    @cython.locals(other=Py_ssize_t, best=Py_ssize_t, least=double, total=double)
    cdef Py_ssize_t _next_uneven(self, Py_ssize_t node) except? -1


cdef double _gain(int way, double dx, double dy) except? -1
