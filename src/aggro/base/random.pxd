cimport cython

from aggro.base.numeric cimport floor

cdef unsigned long long _MASK, _STEP, _FIRST_MIX, _SECOND_MIX


@cython.final
cdef class Random:
    cdef public unsigned long long state

    @cython.locals(mixed=cython.ulonglong)
    cpdef unsigned long long bits(self)
    cpdef double random(self) except? -1
    cpdef double uniform(self, double low, double high) except? -1
    cpdef Py_ssize_t below(self, Py_ssize_t count) except? -1
    @cython.locals(weight=double)
    cpdef Py_ssize_t weighted(self, weights) except? -1
