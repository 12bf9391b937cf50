cimport cython

from aggro.base.numeric cimport ceil, floor
from aggro.space.grid.piece cimport Piece

cdef int EDGE


cdef class Cells:
    cdef public double tile, skin, speck, x0, y0, x1, y1
    cdef public Py_ssize_t col0, row0, cols, rows, revision
    cdef public unsigned short[::1] full, any
    cdef public dict pieces
    cdef public int layers
    cdef public bint bounded
    cdef readonly object edits
    cdef public object terrain

    cpdef Py_ssize_t index(self, Py_ssize_t col, Py_ssize_t row) except? -1
    cpdef void grow(self, Py_ssize_t col0, Py_ssize_t row0, Py_ssize_t col1, Py_ssize_t row1)
    @cython.locals(piece=Piece)
    cpdef void store(self, Py_ssize_t index, int full, list pieces)
    cpdef bint holds(self, double x, double y, int mask) except? -1
    cpdef bint overlaps(self, double x, double y, double half_w, double half_h, int mask) except? -1
    cpdef bint is_clear(self, Py_ssize_t left, Py_ssize_t low, Py_ssize_t right, Py_ssize_t high, int mask) except? -1
    cpdef bint past_edges(self, double x, double y, double half_w, double half_h) except? -1
    @cython.locals(piece=Piece)
    cdef bint _touches(self, Py_ssize_t index, double x, double y, double half_w, double half_h, int mask) except? -1
    @cython.locals(piece=Piece)
    cpdef list pieces_in(self, box, int mask)
