cimport cython

from aggro.base.numeric cimport floor
from aggro.space.grid.cells cimport Cells
from aggro.space.grid.piece cimport Piece
from aggro.space.grid.probe cimport SlabTest
from aggro.bodies.side.surface cimport Span

cdef int HAZARD, LADDER, ONE_WAY
cdef double INFINITY, STEEPEST


@cython.final
cdef class FloorScan:
    cdef readonly list spans, rungs
    cdef readonly bint is_steep
    cdef Cells _cells
    cdef object _decks
    cdef SlabTest _slabs
    cdef double _up, _half_w, _half_h, _margin
    cdef int _solid, _platforms

    @cython.locals(present=int, row=Py_ssize_t, index=Py_ssize_t)
    cpdef void read(self, Py_ssize_t first, Py_ssize_t stop)
    @cython.locals(here=int, cover=int, began=Py_ssize_t, col=Py_ssize_t, one_way=bint)
    cdef void _read_row(self, Py_ssize_t row, Py_ssize_t first, Py_ssize_t stop, int layers)
    cdef void _read_fixtures(self, Py_ssize_t first, Py_ssize_t stop)
    cdef void _read_rungs(self, Py_ssize_t row, Py_ssize_t first, Py_ssize_t stop)
    cdef void _add_rung(self, double x0, double y0, double x1, double y1)
    @cython.locals(x=double, y=double, h=double, left=double, right=double)
    cdef void _read_piece(self, Piece piece)
    cdef bint _goes_higher(self, double left, double right, double top, int layers) except? -1
    @cython.locals(x0=double, h0=double, x1=double, h1=double, x=double, h=double)
    cdef void _read_edge(self, tuple a, tuple b, list points, bint one_way)
    @cython.locals(low=double, high=double, begin=double, end=double)
    cdef void _add(self, double x0, double x1, double h0, double slope, bint one_way)
    cdef void _keep(self, double x, double h, double slope, double low, double high, bint safe, bint one_way)
    @cython.locals(begin=double, end=double)
    cpdef list gaps(self, list blocked, double low, double high)
    cpdef bint is_inside(self, double x) except? -1
    cpdef list blocked(self, double x, double h, double dx, double dh, double length, int layers)
    @cython.locals(piece=Piece)
    cdef void _cross_cell(self, Py_ssize_t col, Py_ssize_t row, double x, double y, double half_w, double half_h, double dx, double dy, int layers, list found)
