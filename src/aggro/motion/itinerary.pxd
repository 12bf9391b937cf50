cimport cython

from aggro.core.random cimport Random
from aggro.geometry.axes cimport Axes
from aggro.geometry.numeric cimport sqrt
from aggro.geometry.place cimport Place, place_of


@cython.final
cdef class Itinerary:
    cdef readonly object route
    cdef public tuple numbers
    cdef public double x, y, z, arrive
    cdef public Py_ssize_t index
    cdef public bint _forward

    cpdef Py_ssize_t count(self)
    cpdef bint is_at(self, Place place)
    cpdef double wait(self)
    cpdef bint advance(self, Random random)
    cdef void _head_for(self, Py_ssize_t index)
    cdef Py_ssize_t _next(self, Random random)
    cdef Py_ssize_t _checked(self, index)
