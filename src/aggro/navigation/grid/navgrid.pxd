cimport cython

from aggro.base.numeric cimport ceil, floor, sqrt
from aggro.space.grid.cells cimport Cells
from aggro.space.grid.piece cimport Piece
from aggro.space.grid.probe cimport Probe

cdef int EVEN, ROUGH, SHUT, UNEVEN, _SWEEP_WORK, _ROUGH_WORK, _PIECE_WORK


@cython.final
cdef class NavGrid:
    cdef readonly Probe probe
    cdef readonly Cells cells
    cdef readonly tuple key
    cdef readonly double half_w, half_h, left, low
    cdef readonly int mask
    cdef readonly Py_ssize_t cols, rows, size, revision, work
    cdef unsigned short[::1] moves
    cdef unsigned char[::1] runs
    cdef int[::1] steps
    cdef object spare_visits, _survey, _store
    cdef dict costs, _efforts, _nodes, _weights
    cdef list _spots, _spare

    @cython.locals(square=Py_ssize_t)
    cpdef void catch_up(self)
    @cython.locals(square=cython.uint, cols=cython.uint)
    cpdef double x_of(self, Py_ssize_t node) except? -1
    @cython.locals(square=cython.uint, cols=cython.uint)
    cpdef double y_of(self, Py_ssize_t node) except? -1
    cpdef Py_ssize_t square_at(self, double x, double y) except? -1
    cpdef Py_ssize_t square_of(self, Py_ssize_t node) except? -1
    cpdef int moves_of(self, Py_ssize_t node) except? -1
    cpdef tuple nodes_in(self, Py_ssize_t square)
    cpdef double weight_of(self, Py_ssize_t square) except? -1
    cpdef double price(self, Py_ssize_t node, Py_ssize_t neighbor) except? -1
    @cython.locals(piece=Piece, spot_x=double, spot_y=double, near=double)
    cdef list _find_nodes(self, Py_ssize_t square)
    @cython.locals(x=double, y=double, is_in=bint)
    cdef list _usable(self, set places, Py_ssize_t square)
    @cython.locals(way=int)
    cpdef list candidates(self, Py_ssize_t node)
    @cython.locals(middle=Py_ssize_t, each=Py_ssize_t)
    cdef list _nodes_around(self, Py_ssize_t square)
    @cython.locals(across=Py_ssize_t, sides=int)
    cpdef bint is_linked(self, Py_ssize_t node, Py_ssize_t other) except? -1
    cdef bint _is_clear(self, double x, double y, Py_ssize_t node) except? -1
    cpdef list entrances(self, double x, double y)


@cython.locals(x=double, y=double)
cdef list _touching_corners(Piece piece, double half_w, double half_h)
cdef list _touching_sides(Piece piece, double half_w, double half_h, double x, double y)
cpdef Py_ssize_t cells_needed(Probe probe, double half) except? -1
