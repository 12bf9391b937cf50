cimport cython

from aggro.base.axes cimport Axes
from aggro.base.numeric cimport sqrt

cdef double LARGEST
cdef set _POINT_TYPES


cdef class Place:
    cdef public double x, y, z, half_w, half_h, rounding, below, above
    cdef public bint spatial

    cpdef bint read(self, thing, Axes axes, str name) except? -1
    @cython.locals(x=double, y=double)
    cdef inline bint _read_pair(self, tuple pair) except? -1
    @cython.locals(left=double, right=double, top=double, bottom=double)
    cdef void _read_edges(self, rect, str name)
    @cython.locals(x=double, y=double, z=double, within=bint)
    cdef void _read_point(self, point, Axes axes, str name)
    cpdef void resize(self, double half_w, double half_h, double rounding)
    cpdef void copy_from(self, Place other)
    cpdef double eye(self) except? -1
    cpdef double middle(self) except? -1
    cpdef object vec(self, Axes axes)
    cpdef double gap(self, Place other) except? -1
    cpdef double depth(self, Place other) except? -1


cpdef object rect_of(thing)
cpdef bint is_node(thing) except? -1
cpdef bint is_one_place(thing) except? -1
cdef bint _starts_with_number(thing) except? -1
cpdef Place place_of(thing, Axes axes, str name)
