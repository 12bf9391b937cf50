cimport cython

from aggro.navigation.grid.navgrid cimport NavGrid

cdef double INFINITY
cdef int EVEN


@cython.final
cdef class Flood:
    cdef NavGrid _grid
    cdef list _queue
    cdef readonly set seen
    cdef readonly Py_ssize_t work
    cdef Py_ssize_t _done

    @cython.locals(node=Py_ssize_t, way=int)
    cpdef bint spread(self, Py_ssize_t limit) except? -1


cdef class Nearest:
    cdef NavGrid _grid
    cdef double _least, _x, _y
    cdef readonly Py_ssize_t best

    cpdef double consider(self, Py_ssize_t node) except? -1
    cpdef Py_ssize_t step(self) except? -1


cdef class Outside(Nearest):
    cdef Py_ssize_t _ring, _square
    cdef set _sealed

    @cython.locals(line=Py_ssize_t, each=Py_ssize_t, stride=Py_ssize_t)
    cpdef Py_ssize_t step(self) except? -1


cdef class Approach(Nearest):
    cdef object _found
    cdef list _open
    cdef set _seen

    cpdef Py_ssize_t step(self) except? -1
