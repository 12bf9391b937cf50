cimport cython

cdef Py_ssize_t _MOST_NUMBERED


@cython.final
cdef class Visits:
    cdef int[::1] nodes, parents, ways, _numbers, _queued
    cdef double[::1] costs, _keys
    cdef Py_ssize_t count, waiting, _first, _size
    cdef dict _spot_numbers

    cdef void clear(self)
    @cython.locals(visit=Py_ssize_t)
    cdef Py_ssize_t find(self, Py_ssize_t node) except? 2147483647
    cdef Py_ssize_t add(self, Py_ssize_t node) except? -1
    @cython.locals(at=size_t, above=size_t)
    cdef bint push(self, Py_ssize_t visit, double key) except -1
    cdef double least(self) except? -1
    @cython.locals(at=size_t, child=size_t, count=size_t, top=int, visit=int, key=double)
    cdef Py_ssize_t pop(self) except? -1
