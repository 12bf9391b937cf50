cimport cython

from aggro.crowd.cell_index cimport CellIndex, doubles, ints

cdef Py_ssize_t _MOST_EACH


@cython.final
cdef class Links:
    cdef int[::1] first, others, _ends, _next, _unsorted
    cdef double[::1] _radii
    cdef Py_ssize_t pairs

    @cython.locals(index=Py_ssize_t)
    cdef bint make(self, CellIndex grid, double[::1] radii, Py_ssize_t count, double spare) except -1
    @cython.locals(slot=Py_ssize_t, size=Py_ssize_t, cell=Py_ssize_t, below=Py_ssize_t, end=Py_ssize_t)
    cdef bint _find_pairs(self, CellIndex grid, Py_ssize_t count) except -1
    @cython.locals(at=Py_ssize_t, place=Py_ssize_t, slot=Py_ssize_t)
    cdef inline bint _scan(self, CellIndex grid, Py_ssize_t own, Py_ssize_t begin, Py_ssize_t end, Py_ssize_t count) except -1
    @cython.locals(at=Py_ssize_t, index=Py_ssize_t, place=Py_ssize_t, other=Py_ssize_t)
    cdef void _sort_pairs(self, Py_ssize_t count)
