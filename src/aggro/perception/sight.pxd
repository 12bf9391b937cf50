cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.base.trig cimport cos
from aggro.bodies.body cimport Body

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
    cdef readonly tuple tags, senses
    cdef readonly object meter
    cdef readonly str team
    cdef readonly int always_blocked_by
    cdef readonly double squared, hearing, reaction, memory
