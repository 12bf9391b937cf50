cimport cython

from aggro.base.numeric cimport floor
from aggro.space.grid.cells cimport Cells
from aggro.space.grid.piece cimport Piece, Slant
from aggro.space.space cimport Space

cdef double INFINITY
cdef int EDGE


@cython.final
cdef class SlabTest:
    cdef double skin, enter, leave, contact, depth, normal_x, normal_y

    cdef void begin(self, double skin)
    cdef bint cross(self, double low, double high, double speed, double axis_x, double axis_y) except? -1
    @cython.locals(slant=Slant)
    cdef bint through(self, Piece piece, double x, double y, double half_w, double half_h, double dx, double dy) except? -1


cdef class Probe(Space):
    cdef readonly Cells cells
    cdef SlabTest _slabs
    cdef double _nearest, _share

    cpdef double ray(self, double x, double y, double dx, double dy, double limit, int mask) except? -1
    cdef inline double _march(self, double x, double y, double dx, double dy, Py_ssize_t col, Py_ssize_t row, double start, double limit, int mask) except? -1
    @cython.locals(piece=Piece)
    cdef double _hit_in_cell(self, Py_ssize_t col, Py_ssize_t row, double x, double y, double dx, double dy, double start, int mask) except? -1
    cdef double _entry(self, double x, double y, double dx, double dy) except? -1
    @cython.locals(piece=Piece)
    cdef double _first_open(self, double x, double y, double dx, double dy, int mask) except? -1
    cpdef double sweep(self, double x, double y, double half_w, double half_h, double dx, double dy, int mask) except? -1
    cdef void _meet_edge(self, double behind, double ahead, double speed, double axis_x, double axis_y)
    @cython.locals(piece=Piece)
    cdef void _meet_cell(self, Py_ssize_t col, Py_ssize_t row, double x, double y, double half_w, double half_h, double dx, double dy, int mask)
    cdef bint _cross_cell(self, Py_ssize_t col, Py_ssize_t row, double x, double y, double half_w, double half_h, double dx, double dy) except? -1
    cdef void _keep(self, int layers)
