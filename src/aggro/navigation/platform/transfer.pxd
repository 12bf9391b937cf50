cimport cython

from aggro.bodies.side.decks cimport Deck
from aggro.bodies.side.mover cimport Mover
from aggro.bodies.side.stride cimport JumpArc
from aggro.bodies.side.surface cimport Link, Surface
from aggro.navigation.platform.planner cimport Planner
from aggro.navigation.platform.watch cimport Watch

cdef double INFINITY, _EASY_EFFORT
cdef int DROP, FALL, JUMP, LEDGE, LIKELY
cdef Py_ssize_t LONGEST_FLIGHT


@cython.final
cdef class Transfer:
    cdef Mover _body
    cdef Planner _planner
    cdef Link _plan
    cdef Watch _under, _ahead
    cdef Deck _deck
    cdef Surface _dest
    cdef double _caution, _dx, _dh
    cdef readonly double lead, short_by
    cdef readonly bint has_flown

    @cython.locals(arc=JumpArc, found=Link)
    cpdef Link best(self, Surface surface, double pace)
    @cython.locals(arc=JumpArc)
    cpdef bint is_in_range(self, Surface source, double lead) except -1
    cpdef double offset_of(self, Link link) except? -1
    cdef bint _foresee(self, double seconds, int guess) except -1
    cdef bint _foresee_own(self, Surface source) except -1
    @cython.locals(link=Link, is_sure=bint)
    cdef Link _try(self, Surface source, int kind, JumpArc arc, double start)
    @cython.locals(guess=int)
    cdef bint _is_sure(self, JumpArc arc, double x, double h, Py_ssize_t delay) except -1
    @cython.locals(_=int)
    cdef double _seconds(self, JumpArc arc, double x, double h, int guess, Py_ssize_t delay) except? -1
    cdef list _steerings(self, int kind, JumpArc arc, double x, double land, double seconds)
    @cython.locals(lands=bint)
    cdef bint _lands(self, Link link, double x, double h) except -1
    @cython.locals(is_under=bint)
    cdef bint _lands_on_deck(self, Mover trial, double half_h) except -1
