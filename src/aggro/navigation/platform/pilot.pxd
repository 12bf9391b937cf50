cimport cython

from aggro.base.numeric cimport floor
from aggro.navigation.platform.follower cimport Follower
from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.mover cimport Mover
from aggro.bodies.side.surface cimport Link, Surface

cdef int DROP, FALL, HAZARD, JUMP, STEP
cdef Py_ssize_t _RETRIES
cdef double _TAKE_OFF, _DROP_THROUGH, _STALLED


@cython.final
cdef class Pilot:
    cdef readonly Follower follower
    cdef readonly Mover mover
    cdef readonly Ground ground
    cdef public double dx, dh, climb, velocity, flown, leaving, offset, stalled, missed_at
    cdef public Py_ssize_t misses
    cdef public bint jump, hold, drop
    cdef public int run_up
    cdef public bint afloat
    cdef public object crossing, groping, support

    @cython.locals(surface=Surface, is_riding=bint)
    cpdef void observe(self, double x, double h, object grounded, double dt)
    cdef Surface _ladder(self, double x, double h)
    cdef Surface _floor(self, double x, double h, double rise, object grounded)
    cdef bint _is_taking_off(self, double h) except? -1
    cdef void _left_ground(self)
    cdef void _note_rise(self, double rise, double dt)
    cdef void _be_thrown(self)
    @cython.locals(deck=Surface, moved=double, is_kept=bint, is_leaving=bint)
    cdef Surface _deck(self, double x, double h, double rise, object grounded, Surface firm)
    cdef Surface _unknown(self, double x, double h, double rise, object grounded, double dt)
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
    cdef void _note_landing(self, Surface surface)
    cdef bint _set_off(self, Link link) except -1
    cdef void _walk_off(self, Link link, double most)
    cdef void _leave_ladder(self, Link link, Surface ladder, double most)
    cdef void _step_over(self, Link link, double most)
    cdef bint _coasts(self) except? -1
    cdef bint _is_too_slow(self, Link link) except? -1
    cdef void _back_away(self, Link link, Surface surface, double most)
    cdef void _fly(self, Link link)
    @cython.locals(first=bint, is_due=bint)
    cdef void _steer_flight(self, double dt)
    cdef void _keep_off_walls(self, Link link, double most)
    cdef void _go(self, Surface surface, double to, double most, bint stops)
    cdef double _toward(self, double offset, double most, bint stops) except? -1
