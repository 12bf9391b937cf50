cimport cython

from aggro.bodies.side.decks cimport Deck
from aggro.bodies.side.mover cimport Mover
from aggro.navigation.platform.timetable cimport Timetable

cdef double INFINITY, _WINDOW, _OFF_TIME, _OFF_TILES, _STOPPED, _STOPPED_AT_END
cdef int LIKELY, _SLOW, _FAST, _FAST_AND_BACK


@cython.final
cdef class Watch:
    cdef public int platform
    cdef public double share, side, speed, top_speed, gone, time, still, turned_at
    cdef public bint knows_speed
    cdef public Py_ssize_t laps
    cdef public Timetable timetable

    cpdef void begin(self, int platform, double share)
    cpdef bint turn_to(self, Mover mover, int platform) except -1
    @cython.locals(timetable=Timetable, is_short=bint)
    cpdef void look(self, Mover mover, double dt)
    cpdef bint is_sure(self) except -1
    cpdef bint has_stopped(self) except -1
    cpdef int guesses(self, Deck deck) except? -1
    cpdef double change(self, Mover mover, Deck deck, double seconds, int guess) except? -1
