cimport cython

from aggro.geometry.numeric cimport floor, sqrt
from aggro.geometry.trig cimport cos, sin
from aggro.motion.body cimport Body

cdef int _PASSES, _MOST_NEIGHBORS
cdef double _GOLDEN_ANGLE


@cython.final
cdef class Separation:
    cdef long long[::1] _first, _next
    cdef double _side

    @cython.locals(body=Body)
    cpdef void apply(self, list bodies)
    @cython.locals(body=Body)
    cdef bint _relax(self, list bodies) except? -1
    cdef bint _part_from_chain(self, list bodies, Py_ssize_t index, Py_ssize_t other) except? -1


cdef bint _part(Body a, Body b, Py_ssize_t number) except? -1
