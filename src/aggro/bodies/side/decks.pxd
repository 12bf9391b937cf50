cimport cython

from aggro.base.numeric cimport ceil, floor, sqrt
from aggro.bodies.side.surface cimport Span, Surface
from aggro.space.fixtures cimport Fixtures, share_of

cdef int LEDGE
cdef double _COLUMN_TILES
cdef list _NO_DECKS


@cython.locals(span=Span, surface=Surface)
cpdef Surface flat_floor(double left, double right, double h, int platform)


@cython.final
cdef class Deck:
    cdef readonly Surface floor
    cdef readonly double share, rise, run_x, run_h, half_w, half_h, left, right, low, high
    cdef readonly bint is_parked
    cdef object track, position


@cython.final
cdef class Decks:
    cdef readonly Fixtures fixtures
    cdef double _up, _half_w, _tile
    cdef list _decks
    cdef tuple _listed, _sprung
    cdef dict _columns

    cpdef bint has(self, Py_ssize_t number) except -1
    cpdef Surface deck(self, Py_ssize_t number)
    @cython.locals(deck=Deck)
    cpdef Deck of(self, Py_ssize_t number)
    @cython.locals(x=double, y=double, moved=double)
    cdef Surface _placed(self, Deck deck)
    cdef list _column(self, double x)
    @cython.locals(deck=Deck, found=list)
    cpdef list near(self, double x, double low, double high)
    @cython.locals(deck=Deck, column=Py_ssize_t)
    cpdef list tracks_between(self, double left, double right)
    @cython.locals(deck=Deck, column=Py_ssize_t)
    cdef void _list(self)
    @cython.locals(deck=Deck, best=Surface, is_met=bint)
    cpdef Surface catching(self, double x, double before, double h)
