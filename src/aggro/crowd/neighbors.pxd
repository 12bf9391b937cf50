cimport cython

from aggro.base.prefetch cimport prefetch_item
from aggro.crowd.crowd_body cimport CrowdBody
from aggro.base.numeric cimport floor

cdef Py_ssize_t _MOST_NEIGHBORS


@cython.final
cdef class Neighbors:
    cdef int[::1] found, _starts, _cells, _indexes
    cdef double[::1] _xs, _ys, _radii
    cdef Py_ssize_t size, _count, _mask, _stride
    cdef double _scale

    @cython.locals(bits=object)
    cdef void _allocate(self, capacity)
    @cython.locals(member=CrowdBody, cell=Py_ssize_t, total=Py_ssize_t, slot=Py_ssize_t, index=Py_ssize_t)
    cpdef void sort(self, list members, double side)
    cdef inline Py_ssize_t _cell_at(self, double x, double y) except? -1
    @cython.locals(turn=Py_ssize_t, own=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, begin=Py_ssize_t, end=Py_ssize_t)
    cpdef Py_ssize_t find(self, Py_ssize_t index, double x, double y, double lookout) except? -1
    @cython.locals(size=Py_ssize_t, slot=Py_ssize_t)
    cdef inline bint _scan(self, Py_ssize_t begin, Py_ssize_t end, Py_ssize_t own, double x, double y, double lookout) except -1
    cpdef Py_ssize_t place_in_cell(self, Py_ssize_t index, double x, double y) except? -1
