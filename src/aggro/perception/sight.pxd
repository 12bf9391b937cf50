cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.base.trig cimport atan2, cos, sin
from aggro.bodies.body cimport Body
from aggro.combat.fighter cimport Fighter
from aggro.space.space cimport Space

cdef double INFINITY
cdef int OUT_OF_RANGE, OUTSIDE_CONE, OUTSIDE_STRIP, BLOCKED, IN_VIEW


@cython.final
cdef class View:
    cdef readonly double range, squared, cosine, degrees, half_width
    cdef readonly int mask
    cdef readonly bint keeping
    cdef public object detect, shape

    cpdef double plainness(self, Fighter me, Place target) except? -1
    @cython.locals(has_sides=bint)
    cpdef int test(self, Fighter me, Place target) except? -1
    cdef int _test_strip(self, Body body, double dx, double dy) except? -1
    @cython.locals(has_sides=bint)
    cdef int _test_in_3d(self, Body body, Place target, double flat) except? -1
    cdef bint _sees_a_side(self, Body body, Place target, double distance) except -1
    cpdef double off_center(self, Body body, Place target) except? -1


@cython.final
cdef class Sight:
    cdef readonly list finding, keeping
    cdef readonly tuple tags, senses
    cdef readonly object meter
    cdef readonly bint is_wary, reads_tags
    cdef readonly int always_blocked_by
    cdef readonly double squared, cosine, hearing, reaction, memory, sure_range


cpdef void measure(Space space, Place place, thing)
@cython.locals(level=double, up=double, bottom=double, rise=double)
cpdef double cosine_to(Body body, Place target) except? -2
cpdef double degrees_to(Body body, Place target) except? -1
