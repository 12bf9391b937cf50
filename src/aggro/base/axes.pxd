from aggro.base.trig cimport atan2
from aggro.base.tuples cimport float_pair

cdef type Vec


cdef class Axes:
    cdef readonly str name
    cdef readonly double up
    cdef readonly bint y_is_height

    cpdef object vec(self, double x, double y, double z, bint spatial)
    cpdef double angle(self, double x, double y) except? -1
    cpdef double heading(self, double x, double y) except? -1
