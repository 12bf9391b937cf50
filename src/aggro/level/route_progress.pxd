cimport cython

from aggro.base.random cimport Random
from aggro.base.axes cimport Axes
from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place


@cython.final
cdef class RouteProgress:
    cdef public object route
    cdef public object numbers
    cdef public double x, y, z, arrive
    cdef public Py_ssize_t index
    cdef public bint _forward

    cpdef Py_ssize_t count(self) except? -1
    cpdef bint is_at(self, Place place) except? -1
    cpdef double wait(self) except? -1
    cpdef bint advance(self, Random random) except? -1
    cdef void _head_for(self, Py_ssize_t index)
    cdef Py_ssize_t _next(self, Random random) except? -1
    cdef Py_ssize_t _checked(self, index) except? -1
