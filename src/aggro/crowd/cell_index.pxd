cimport cython

from aggro.base.numeric cimport floor, sqrt

cdef double INFINITY
cdef bint _IS_PLAIN

cpdef object doubles(Py_ssize_t count)
cpdef object ints(Py_ssize_t count)


@cython.final
cdef class CellIndex:
    cdef int[::1] starts, cells, slots, indexes
    cdef double[::1] xs, ys
    cdef Py_ssize_t mask, stride, rows, _capacity
    cdef double left, low, side, _scale

    cdef void _reserve(self, Py_ssize_t capacity)
    @cython.locals(bits=Py_ssize_t)
    cdef void wrap(self, double[::1] xs, double[::1] ys, Py_ssize_t count, double side)
    @cython.locals(index=Py_ssize_t, left=double, low=double, right=double, high=double, cells=double, scale=double)
    cdef void cover(self, double[::1] xs, double[::1] ys, Py_ssize_t count, double each_cell)
    @cython.locals(cell=Py_ssize_t, total=Py_ssize_t, slot=Py_ssize_t, index=Py_ssize_t)
    cdef void _sort(self, double[::1] xs, double[::1] ys, Py_ssize_t count, Py_ssize_t bits)
    cdef inline Py_ssize_t cell_at(self, double x, double y) except? -1


@cython.locals(bits=Py_ssize_t)
cdef Py_ssize_t _bits(Py_ssize_t number) except -1
