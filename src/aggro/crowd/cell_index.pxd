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
    @cython.locals(bits=Py_ssize_t, index=size_t)
    cdef void wrap(self, double[::1] xs, double[::1] ys, double[::1] radii, size_t count, double side, double widest)
    @cython.locals(index=size_t, left=double, low=double, right=double, high=double, cells=double, side=double, scale=double)
    cdef void cover(self, double[::1] xs, double[::1] ys, size_t count, double each_cell)
    cdef void _begin(self, Py_ssize_t count, Py_ssize_t bits, double side)
    @cython.locals(cell=size_t, total=int, slot=size_t, index=size_t, back=size_t)
    cdef void _sort(self, double[::1] xs, double[::1] ys, size_t count)
    cdef inline Py_ssize_t cell_at(self, double x, double y) except? -1


@cython.locals(bits=Py_ssize_t)
cdef Py_ssize_t _bits(Py_ssize_t number) except -1
