cimport cython

from aggro.geometry.numeric cimport sqrt
from aggro.geometry.place cimport Place
from aggro.geometry.trig cimport cos
from aggro.motion.body cimport Body

cdef double INFINITY


@cython.final
cdef class View:
    cdef readonly double range, squared, cosine, half_width
    cdef readonly int mask
    cdef readonly bint keeping

    @cython.locals(outside=bint)
    cpdef bint shows(self, Body body, Place target) except? -1


@cython.final
cdef class Sight:
    cdef readonly list finding, keeping
    cdef readonly tuple tags
    cdef readonly str team
    cdef readonly int always_blocked_by
    cdef readonly double squared, reaction, memory
