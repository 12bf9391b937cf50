cimport cython

from aggro.base.numeric cimport sqrt
from aggro.bodies.side.surface cimport Link, Surface
from aggro.navigation.platform.boarding cimport Boarding, keep_to_edge
from aggro.navigation.platform.wayfinder cimport Wayfinder

cdef double INFINITY, INSTANT
cdef int FALL, JUMP
cdef Py_ssize_t _CHANGES_A_STEP


@cython.final
cdef class Follower(Wayfinder):
    cdef public int took
    cdef public Boarding boarding
    cdef public double hop_rest, rest_left, spot

    cpdef double end(self, Surface surface) except? -1
    cpdef double brink(self, Surface surface, double side) except? -1
    cpdef bint is_there(self, double within) except? -1
    cdef bint _is_adrift(self, Surface surface) except -1
    cpdef bint must_wait(self, Surface surface, Link link) except -1
    cpdef Boarding timing(self)
    @cython.locals(is_carried=bint)
    cpdef Link link_now(self, Surface surface, Link link, double pace)
    @cython.locals(is_there=bint, now=Link)
    cdef Link _hop_now(self, Surface surface, Link link, double to, double pace)
    @cython.locals(is_down=bint)
    cpdef bint pass_time(self, double dt) except -1
    cpdef bint tries_again(self) except -1
    cpdef bint steer_to_safety(self) except -1
    cpdef double advance(self, double speed, double dt) except? -1
    cpdef double pace_on(self, Surface surface, double speed) except? -1
    cdef double _fly(self, double dt) except? -1
