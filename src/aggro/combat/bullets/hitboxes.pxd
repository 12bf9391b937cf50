cimport cython

from aggro.base.numeric cimport floor, sqrt
from aggro.base.place cimport Place

cdef double INFINITY, _HAIR
cdef Py_ssize_t _SIDE


@cython.final
cdef class Hitbox:
    cdef public double x, y, core_w, core_h, rounding, low, high
    cdef public Py_ssize_t team
    cdef public object owner

    cdef double entry(self, double x, double y, double dx, double dy, double radius) except? -1
    @cython.locals(first=double, last=double)
    cdef double entry_3d(self, double x, double y, double z, double dx, double dy, double dz, double radius) except? -1


cdef double _circle_entry(double x, double y, double dx, double dy, double radius) except? -1


@cython.final
cdef class Hitboxes:
    cdef readonly Py_ssize_t count, struck
    cdef readonly double share
    cdef public bint has_floors
    cdef public double z, dz
    cdef list _boxes
    cdef int[::1] _heads, _links
    cdef Py_ssize_t _used, _cols, _rows
    cdef double _x0, _y0, _margin, _per_unit

    @cython.locals(link=Py_ssize_t)
    cpdef void clear(self)
    cpdef Hitbox box(self, Py_ssize_t number)
    cpdef void add(self, Place place, Py_ssize_t team, owner)
    cpdef void index(self, double reach)
    @cython.locals(row=Py_ssize_t, col=Py_ssize_t, cell=Py_ssize_t)
    cdef void _list(self, Py_ssize_t number)
    cdef inline Py_ssize_t _col(self, double x) except? -1
    cdef inline Py_ssize_t _row(self, double y) except? -1
    @cython.locals(row=Py_ssize_t, col=Py_ssize_t)
    cpdef bint sweep(self, double x, double y, double dx, double dy, double radius, Py_ssize_t team) except? -1
    cdef void _try_cell(self, Py_ssize_t link, double x, double y, double dx, double dy, double radius, Py_ssize_t team)
    @cython.locals(found=Py_ssize_t)
    cpdef Hitbox nearest(self, double x, double y, Py_ssize_t team)
