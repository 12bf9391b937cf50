from aggro.base.axes cimport Axes
from aggro.base.numeric cimport sqrt


cdef class Space:
    cdef readonly Axes axes
    cdef public Py_ssize_t revision
    cdef public double tile, skin, speck, normal_x, normal_y, room_x0, room_y0, room_x1, room_y1
    cdef public int met

    cpdef double ray(self, double x, double y, double dx, double dy, double limit, int mask) except? -1
    cpdef bint is_open(self, double x, double y, double to_x, double to_y, int mask) except? -1
    cpdef double sweep(self, double x, double y, double half_w, double half_h, double dx, double dy, int mask) except? -1
    cpdef bint overlaps(self, double x, double y, double half_w, double half_h, int mask) except? -1
    cpdef bint find_room(self, double x, double y, double half_w, double half_h, int mask) except? -1
