cimport cython

from aggro.base.numeric cimport ceil
from aggro.bodies.side.mover cimport Mover
from aggro.bodies.side.surface cimport Link, Surface
from aggro.navigation.platform.transfer cimport Transfer
from aggro.navigation.platform.watch cimport Watch
from aggro.navigation.platform.wayfinder cimport Wayfinder

cdef double INFINITY, _RETRY_TILES, _FAR_TILES, _GLANCE, _LONG_WAIT, _LONGEST_WAIT, _FORESIGHT, _SHUT_SECONDS
cdef int FALL, JUMP, LIKELY, STEP
cdef Py_ssize_t _LAPS_OF_PARKED, _FEWEST_LAPS


@cython.final
cdef class Boarding:
    cdef public Watch under, ahead
    cdef public double spot, offset, retry_in, tried_x, tried_h, waited, ask_in, next_chance
    cdef public bint waits, is_fouled, has_looked_round
    cdef public int last
    cdef public Py_ssize_t returns

    cdef void _begin_wait(self)
    @cython.locals(ahead=int)
    cpdef bint pass_time(self, Wayfinder finder, double dt) except -1
    cdef void _turn_to(self, Mover mover, int under, int ahead)
    @cython.locals(is_overdue=bint)
    cdef void _wait(self, Wayfinder finder, Surface surface, Link plan, double dt)
    @cython.locals(trial=Transfer, _=Py_ssize_t)
    cdef void _read_timetables(self, Wayfinder finder, Surface surface, Link plan, double dt)
    cdef bint _moves(self, Mover mover) except -1
    cdef Py_ssize_t _laps(self, Mover mover, Link plan) except? -1
    @cython.locals(trial=Transfer, is_over=bint)
    cpdef Link choose(self, Wayfinder finder, Surface surface, Link plan, double pace)
    cdef double _spot(self, Mover mover, Surface surface, Link plan, Py_ssize_t laps) except? -1
    cpdef void home(self, Mover mover, Link link)


cpdef Link keep_to_edge(Link link, double margin)
cdef void _look(Watch watch, Mover mover, double dt)
cdef bint _is_moving(Mover mover, int platform) except -1
cdef bint _is_foretold(Watch watch) except -1
cdef bint _is_timed(Watch watch, Surface surface) except -1
cdef bint _stays_level(Mover mover, Link plan) except -1
@cython.locals(link=Link)
cdef Link _step(Surface source, Surface dest, double x)
