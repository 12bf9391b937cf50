cimport cython

from aggro.base.numeric cimport sqrt

cdef double INFINITY, _SEAM, _EDGE_ON, _FAR
cdef Py_ssize_t _LEAF, _DEEPEST


@cython.final
cdef class TriangleTree:
    cdef readonly double[::1] corners, planes, bounds
    cdef readonly double skin
    cdef readonly Py_ssize_t hit
    cdef double[::1] _boxes
    cdef int[::1] _order, _ends, _firsts
    cdef Py_ssize_t _count

    @cython.locals(at=Py_ssize_t, axis=Py_ssize_t)
    cdef bint _measure(self, Py_ssize_t triangle) except -1
    cdef bint _put(self, Py_ssize_t at, double x, double y, double z, double divisor) except -1
    @cython.locals(axis=Py_ssize_t, at=Py_ssize_t, box=Py_ssize_t, best=Py_ssize_t, split=Py_ssize_t, low=double, high=double, least=double, most=double, widest=double, middle=double)
    cdef bint _grow(self, Py_ssize_t first, Py_ssize_t end, Py_ssize_t depth) except -1
    @cython.locals(at=Py_ssize_t, triangle=Py_ssize_t)
    cdef Py_ssize_t _part(self, Py_ssize_t first, Py_ssize_t end, Py_ssize_t axis, double middle) except -1
    @cython.locals(node=Py_ssize_t, at=Py_ssize_t, in_x=Py_ssize_t, in_y=Py_ssize_t, in_z=Py_ssize_t, out_x=Py_ssize_t, out_y=Py_ssize_t, out_z=Py_ssize_t, nearest=double, enter=double, leave=double)
    cpdef double ray(self, double x, double y, double z, double dx, double dy, double dz, double limit) except? -1
    @cython.locals(place=Py_ssize_t, at=Py_ssize_t)
    cdef double _try_leaf(self, Py_ssize_t node, double x, double y, double z, double dx, double dy, double dz, double nearest) except? -1
    cdef inline bint _holds(self, Py_ssize_t at, double x, double y, double z) except -1
    @cython.locals(at=Py_ssize_t)
    cpdef double height_on(self, Py_ssize_t triangle, double x, double y) except? -1
