cimport cython

from aggro.crowd.cell_index cimport CellIndex, doubles, ints

cdef Py_ssize_t _MOST_EACH


@cython.final
cdef class Links:
    cdef int[::1] first, others, ends, _next, _unsorted
    cdef double[::1] _radii
    cdef size_t pairs
    cdef bint _is_sorted

    @cython.locals(index=size_t, slot=size_t)
    cdef bint make(self, CellIndex grid, double[::1] radii, Py_ssize_t count, double spare) except -1
    @cython.locals(slot=size_t, index=size_t, size=size_t, cell=size_t, below=size_t, fits=bint)
    cdef bint _find_pairs(self, CellIndex grid) except -1
    @cython.locals(size=size_t)
    cdef bint _scan_round(self, CellIndex grid, size_t own, size_t begin, size_t end_cell) except -1
    @cython.locals(at=size_t, slot=size_t)
    cdef inline bint _scan(self, CellIndex grid, size_t own, size_t begin, size_t end) except -1
    @cython.locals(at=size_t, index=size_t, place=size_t, other=size_t, slot=size_t)
    cdef void sort(self, size_t count)
