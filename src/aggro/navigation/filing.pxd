cimport cython

from aggro.base.numeric cimport floor

cdef double _NARROWEST_TILES


@cython.final
cdef class Filing:
    cdef list _sizes
    cdef double _width

    @cython.locals(size=Py_ssize_t, width=double, columns=dict, keys=list)
    cpdef void add(self, key, double left, double low, double right, double high)
    @cython.locals(width=double, columns=dict, keys=list, taken=list)
    cpdef list take(self, double left, double low, double right, double high)


@cython.locals(count=Py_ssize_t, index=Py_ssize_t, at=Py_ssize_t, part=Py_ssize_t)
cdef Py_ssize_t _sift(list keys, double[::1] areas, double left, double low, double right, double high, list taken) except -1
