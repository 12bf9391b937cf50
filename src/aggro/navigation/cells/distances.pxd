cimport cython

from aggro.navigation.cells.board cimport Board


@cython.final
cdef class Distances:
    cdef readonly Board board
    cdef readonly tuple goal
    cdef dict _known, _rings, _nearest
    cdef list _sizes

    cpdef of(self, tuple cell, Py_ssize_t radius)
    cpdef Py_ssize_t size_of_ring(self, Py_ssize_t radius) except? -2
    @cython.locals(number=Py_ssize_t, step=Py_ssize_t, count=object, other=object)
    cdef void _spread(self)
    @cython.locals(step=Py_ssize_t, here=Py_ssize_t, there=Py_ssize_t)
    cpdef list onward(self, tuple cell)
