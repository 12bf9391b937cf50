cimport cython

from aggro.bodies.side.decks cimport flat_floor
from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.mover cimport Mover
from aggro.bodies.side.surface cimport Link, Surface
from aggro.navigation.platform.follower cimport Follower
from aggro.navigation.platform.support cimport Support

cdef int DROP, HAZARD, JUMP
cdef double _TAKE_OFF, _DROP_THROUGH


cdef class Observer:
    cdef readonly Follower follower
    cdef readonly Mover mover
    cdef readonly Ground ground
    cdef public double dx, dh, velocity, flown, leaving, offset, stalled
    cdef public tuple missed
    cdef public int run_up
    cdef public bint afloat, is_loose
    cdef public Support support
    cdef public object crossing, groping

    @cython.locals(surface=Surface, is_riding=bint)
    cpdef void observe(self, double x, double h, object grounded, double dt)
    cdef void _note_rise(self, double rise, double dt)
    cdef void _be_thrown(self)
    @cython.locals(deck=Surface, moved=double, is_kept=bint, is_leaving=bint)
    cdef Surface _deck(self, double x, double h, double rise, object grounded, Surface firm)
    cdef Surface _unknown(self, double x, double h, double rise, object grounded, double dt)
    cdef Surface _ladder(self, double x, double h)
    cdef Surface _floor(self, double x, double h, double rise, object grounded)
    cdef bint _is_taking_off(self, double h) except? -1
    cdef void _left_ground(self)
    cdef void _note_landing(self, Surface surface)
    cpdef Py_ssize_t misses(self, Link link) except? -1
    cdef void _fly(self, Link link)
    cdef bint _coasts(self) except? -1
