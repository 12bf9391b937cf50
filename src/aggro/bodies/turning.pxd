cimport cython

from aggro.base.trig cimport cos, decay, radians, sin

cdef double INFINITY


@cython.final
cdef class Turning:
    cdef readonly bint steers
    cdef readonly double ease, rate, turn_cos, turn_sin
    cdef double _dt

    cpdef bint prepare(self, double dt) except -1
    cpdef double eased(self, double angle, double dt) except? -1
    cpdef double spin(self, double angle) except? -1
