cimport cython

from aggro.base.numeric cimport floor
from aggro.bodies.side.surface cimport Link, Surface
from aggro.navigation.platform.observer cimport Observer

cdef int DROP, FALL, JUMP, STEP
cdef Py_ssize_t _RETRIES
cdef double _STALLED


@cython.final
cdef class Pilot(Observer):
    cdef public double climb
    cdef public bint jump, hold, drop

    cdef void _grope(self, double pace, double dt)
    cdef void _tread_on(self, Surface spring, double dt)
    cdef void _wait_or_go(self, Surface surface, Link link, double pace, double dt)
    cpdef bint has_arrived(self, double step) except? -1
    cpdef double tolerance(self, double step) except? -1
    cpdef void steer(self, double speed, double dt)
    cdef void _walk(self, Surface surface, double pace, double dt)
    cdef void _make_for(self, Link link, Surface surface, double most)
    cdef void _approach(self, Link link, Surface surface, double most)
    cdef double _take_off_point(self, Link link) except? -1
    cdef bint _set_off(self, Link link) except -1
    cdef bint _is_crossed(self, Link link) except -1
    cdef void _walk_off(self, Link link, double most)
    cdef void _leave_ladder(self, Link link, Surface ladder, double most)
    cdef void _step_over(self, Link link, double most)
    cdef bint _is_too_slow(self, Link link) except? -1
    cdef void _back_away(self, Link link, Surface surface, double most)
    @cython.locals(first=bint, is_due=bint)
    cdef void _steer_flight(self, double dt)
    cdef void _keep_off_walls(self, Link link, double most)
    cdef void _go(self, Surface surface, double to, double most, bint stops)
    cdef double _toward(self, double offset, double most, bint stops) except? -1
