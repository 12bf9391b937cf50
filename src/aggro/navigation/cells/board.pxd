cimport cython

from aggro.base.numeric cimport floor
from aggro.space.grid.space cimport GridSpace

cdef int _WAYS, _JOINED, _OPEN, _SHUT, EDGE
cdef tuple _SIDES


@cython.final
cdef class Board:
    cdef GridSpace _space
    cdef int _mask
    cdef double _half
    cdef Py_ssize_t _left, _low, _right, _high, _width
    cdef unsigned short[::1] _known
    cdef list _steps
    cdef dict _costs
    cdef readonly dict tolls
    cdef readonly tuple key, ways
    cdef readonly Py_ssize_t revision

    cpdef Py_ssize_t number(self, tuple cell) except? -2
    cpdef tuple cell(self, Py_ssize_t number)
    @cython.locals(layers=int, known=int, is_shut=bint)
    cdef int _look_at(self, Py_ssize_t number) except -1
    @cython.locals(known=int)
    cpdef tuple steps(self, Py_ssize_t number)
    @cython.locals(found=int, way=int, sides=int, step=Py_ssize_t, other=Py_ssize_t)
    cdef int _ways_out(self, Py_ssize_t number) except -1
