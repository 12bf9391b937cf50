cimport cython

from aggro.base.numeric cimport floor, sqrt
from aggro.bodies.side.decks cimport Decks
from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.stride cimport Stride
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY
cdef int DROP, FALL, HAZARD, JOIN, JUMP, LADDER, LEDGE, ONE_WAY, RIDE, STEP


@cython.final
cdef class Mover:
    # What a walking body needs comes first, so that its tick touches less memory.
    cdef readonly Ground ground
    cdef readonly Decks decks
    cdef readonly Stride stride
    cdef public Surface surface
    cdef public double x, h, fall
    cdef public bint harmed, held, grab, bumped, wedged
    cdef public double from_x, from_h, dx, dh, speed, next_speed, elapsed, peak
    cdef public double aim, then, pace, drift, grip, caution, landing_speed
    cdef public Py_ssize_t ticks, switch, revision
    cdef public double _left, _right, _low, _high
    cdef public int _near, air_jumps, extra
    cdef public double deck_x, leap_at
    cdef public bint leapt, rides
    cdef public tuple stops

    cpdef void stand(self, Surface surface, double at)
    cpdef double at(self) except? -1
    cpdef bint fell_out(self) except? -1
    cpdef void launch(self, double speed)
    cpdef void leap(self)
    cpdef void bounce(self, Surface spring)
    cpdef void steer_by(self, Link link)
    cpdef void note_hazards(self, double was_x, double was_h)
    @cython.locals(deck=Surface)
    cdef void _meet_decks(self, double before, double share)
    cpdef void copy_flight(self, Mover other)
    cpdef void steer(self, double aim, double pace)
    cpdef void take(self, Link link)
    cpdef void load(self, Link link)
    cpdef bint sink(self) except? -1
    cpdef double walk(self, Surface surface, double to, double speed, double dt) except? -1
    @cython.locals(following=Surface, may_join=bint)
    cpdef bint step_off(self, Surface surface, double side) except? -1
    cpdef void skid(self, double velocity, double dt)
    @cython.locals(whole=bint)
    cpdef double fly(self, double dt) except? -1
    cpdef bint fly_out(self, double lowest, Py_ssize_t limit) except? -1
    cdef void _begin_tick(self)
    @cython.locals(is_over=bint, ladder=Surface)
    cdef void _end_tick(self)
    cdef double _glide(self, double share) except? -1
    @cython.locals(lands=bint, may_land=bint)
    cdef double _collide(self, double x, double h, double dx, double dh, double share) except? -1
    @cython.locals(stop=Surface)
    cdef bint _passes_stop(self, double h, double dh) except -1
    cdef void _land(self, Surface surface, double x, double share)
    @cython.locals(near=int, row=Py_ssize_t, index=Py_ssize_t)
    cdef void _look_around(self, double x, double h, double dx, double dh)
    cpdef bint catch_up(self) except? -1
