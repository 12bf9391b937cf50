cimport cython

from aggro.base.numeric cimport floor
from aggro.bodies.side.surface cimport Surface

cdef double INFINITY
cdef Py_ssize_t SECTION, _BLOCK


@cython.final
cdef class SurfaceIndex:
    cdef list _columns, _none
    cdef object _read
    cdef Py_ssize_t _col0, _cols, _row0, _rows
    cdef double _scale

    @cython.locals(surface=Surface, column=list, first=Py_ssize_t, stop=Py_ssize_t, col=Py_ssize_t)
    cpdef void fill(self, Py_ssize_t section, list surfaces, double left, double right)
    cpdef Py_ssize_t section_at(self, double x) except? -1
    cdef Py_ssize_t _col(self, double x) except? -1
    cdef Py_ssize_t _row(self, double h) except? -1
    @cython.locals(column=list)
    cdef list _block(self, Py_ssize_t col, Py_ssize_t row)
    cpdef list around(self, double x0, double h0, double x1, double h1)
    @cython.locals(surface=Surface)
    cpdef list within(self, double x0, double h0, double x1, double h1)
