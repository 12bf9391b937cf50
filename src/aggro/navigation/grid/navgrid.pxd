cimport cython

from aggro.base.numeric cimport ceil, floor, sqrt
from aggro.space.grid.cells cimport Cells
from aggro.space.grid.piece cimport Piece
from aggro.space.grid.probe cimport Probe

cdef int UNKNOWN, OPEN, BLOCKED, ROUGH, ANY_WAY, EVEN, TURN, UNEVEN


@cython.final
cdef class NavGrid:
    cdef readonly Probe probe
    cdef readonly Cells cells
    cdef readonly double half_w, half_h, left, low
    cdef readonly int mask
    cdef readonly Py_ssize_t wide, tall, cols, rows, size, revision
    cdef unsigned char[::1] ground
    cdef unsigned short[::1] moves
    cdef int[::1] steps
    cdef public object regions
    cdef tuple _window
    cdef dict costs, _nodes, _links, _weights
    cdef list _spots, _spare

    @cython.locals(square=Py_ssize_t)
    cpdef void catch_up(self)
    @cython.locals(square=cython.uint, cols=cython.uint)
    cpdef double x_of(self, Py_ssize_t node) except? -1
    @cython.locals(square=cython.uint, cols=cython.uint)
    cpdef double y_of(self, Py_ssize_t node) except? -1
    cpdef Py_ssize_t square_at(self, double x, double y) except? -1
    cpdef Py_ssize_t square_of(self, Py_ssize_t node) except? -1
    cpdef list nodes_in(self, Py_ssize_t square)
    cpdef double weight_of(self, Py_ssize_t square) except? -1
    cpdef double price(self, Py_ssize_t node, Py_ssize_t neighbor) except? -1
    cpdef int ground_of(self, Py_ssize_t square) except? -1
    @cython.locals(at=cython.uint, cols=cython.uint)
    cdef int _classify(self, Py_ssize_t square) except? -1
    cdef bint _near_pieces(self, double x, double y, double reach_x, double reach_y) except? -1
    @cython.locals(piece=Piece, px=double, py=double, spot_x=double, spot_y=double)
    cdef list _find_nodes(self, Py_ssize_t square, double x, double y)
    @cython.locals(way=int, ways=int)
    cpdef list neighbors(self, Py_ssize_t node)
    cpdef list entrances(self, double x, double y)
    @cython.locals(middle=Py_ssize_t)
    cdef bint _all_smooth(self, Py_ssize_t square) except? -1
    cpdef int moves_of(self, Py_ssize_t node) except? -1
    @cython.locals(way=int, left=int, back=int, right=int, moves=int)
    cdef int _find_moves(self, Py_ssize_t square) except? -1
    @cython.locals(way=int, ways=int, sides=int)
    cdef int _open_ways(self, Py_ssize_t square) except? -1
    @cython.locals(middle=Py_ssize_t, node=Py_ssize_t)
    cdef list _swept_neighbors(self, double x, double y)


@cython.locals(left=int, back=int, right=int, ways=int)
cpdef int ways_on(int way, int moves) except? -1
cpdef Py_ssize_t cells_needed(Probe probe, double half) except? -1
