cimport cython

from aggro.base.numeric cimport sqrt


cdef class Slant:
    cdef readonly double x, y, low, high


cdef class Piece:
    cdef readonly tuple points
    cdef readonly int layers
    cdef readonly double x0, y0, x1, y1
    cdef readonly list slants

    @cython.locals(slant=Slant)
    cpdef bint overlaps(self, double x, double y, double half_w, double half_h) except? -1
