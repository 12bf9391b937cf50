cimport cython

from aggro.base.numeric cimport sqrt

cdef double INFINITY


cdef class Slant:
    cdef readonly double x, y, low, high

    @cython.locals(px=double, py=double)
    cdef void _span(self, points)


cdef class Piece:
    cdef bytes _corners
    cdef readonly int layers
    cdef readonly double x0, y0, x1, y1
    cdef readonly tuple slants

    cpdef bint contains(self, list points) except? -1
    @cython.locals(slant=Slant)
    cpdef bint overlaps(self, double x, double y, double half_w, double half_h) except? -1


@cython.locals(ax=double, ay=double, bx=double, by=double, at=Py_ssize_t)
cdef tuple _slants_of(tuple points)
