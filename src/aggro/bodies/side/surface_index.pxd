cimport cython

from aggro.base.numeric cimport floor
from aggro.bodies.side.surface cimport Surface

cdef double INFINITY, _BLOCK_TILES


@cython.final
cdef class SurfaceIndex:
    cdef list _blocks, _none
    cdef Py_ssize_t _col0, _row0, _cols, _rows
    cdef double _scale

    @cython.locals(surface=Surface)
    cdef void _fill(self, list surfaces)
    cdef Py_ssize_t _col(self, double x) except? -1
    cdef Py_ssize_t _row(self, double h) except? -1
    cdef list _block(self, Py_ssize_t col, Py_ssize_t row)
    cpdef list around(self, double x0, double h0, double x1, double h1)
    @cython.locals(surface=Surface, first_across=bint)
    cpdef list within(self, double x0, double h0, double x1, double h1)
