cimport cython
from libc.stdint cimport int64_t

from aggro.base.numeric cimport ceil
from aggro.navigation.grid.navgrid cimport NavGrid, ways_on

cdef double INFINITY
cdef int ANY_WAY, EVEN, _UNSEEN, _BUCKETS
cdef bytes _FIRST_WAY


@cython.final
cdef class FlowField:
    cdef readonly NavGrid grid
    cdef public double x, y
    cdef public tuple size, instead
    cdef public Py_ssize_t work
    cdef public Py_ssize_t _bucket, _waiting
    cdef Py_ssize_t _used, _free
    cdef int[::1] _costs, _heads, _queue
    cdef dict _spot_costs

    cdef inline int64_t cost_of(self, Py_ssize_t node) except? -1
    cdef int64_t _spot_cost(self, Py_ssize_t node) except? -1
    cpdef bint covers(self, Py_ssize_t node) except? -1
    cpdef double distance(self, Py_ssize_t node) except? -1
    @cython.locals(best=Py_ssize_t, node=Py_ssize_t)
    cpdef Py_ssize_t best_of(self, list nodes) except? -1
    cpdef double radius(self) except? -1
    cpdef bint is_complete(self) except? -1
    @cython.locals(slot=size_t, entry=size_t, taken=Py_ssize_t)
    cpdef void spread(self, Py_ssize_t node, double allowance, double radius=*)
    @cython.locals(other=size_t, way=size_t, ways=size_t, moves=int, cost=cython.longlong, total=cython.longlong)
    cdef inline void _expand(self, Py_ssize_t node, int arrival)
    @cython.locals(other=Py_ssize_t)
    cdef void _expand_uneven(self, Py_ssize_t node, int64_t cost)
    cdef Py_ssize_t _price(self, Py_ssize_t node, Py_ssize_t other) except? -1
    cdef void _lower(self, Py_ssize_t node, int64_t cost)
    @cython.locals(slot=size_t, entry=size_t)
    cdef inline bint _enqueue(self, Py_ssize_t node, int way, int64_t cost) except -1
    cdef Py_ssize_t _new_entry(self) except? -1
    cpdef bint descend(self, Py_ssize_t node, Py_ssize_t most, list points) except? -1
    @cython.locals(other=Py_ssize_t, best=Py_ssize_t, way=int, least=double, total=double, gain=double)
    cdef Py_ssize_t _next(self, Py_ssize_t node) except? -1
    cdef double _squared(self, Py_ssize_t node) except? -1
