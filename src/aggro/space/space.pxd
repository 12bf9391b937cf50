from aggro.base.axes cimport Axes
from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place


cdef class Space:
    cdef readonly Axes axes
    cdef public Py_ssize_t revision
    cdef public double tile, skin, speck, normal_x, normal_y, normal_z, room_x0, room_y0, room_x1, room_y1
    cdef public int met
    cdef public bint has_floors

    cpdef double ray(self, double x, double y, double dx, double dy, double limit, int mask) except? -1
    cpdef bint is_open(self, double x, double y, double to_x, double to_y, int mask) except? -1
    cpdef double sweep(self, double x, double y, double half_w, double half_h, double dx, double dy, int mask) except? -1
    cpdef bint overlaps(self, double x, double y, double half_w, double half_h, int mask) except? -1
    cpdef bint find_room(self, double x, double y, double half_w, double half_h, int mask) except? -1
    cpdef double ray_3d(self, double x, double y, double z, double dx, double dy, double dz, double limit, int mask) except? -1
    cpdef bint is_open_to(self, Place looker, Place target, int mask) except? -1
    cpdef bint is_open_past(self, Place looker, Place target, double dx, double dy, int mask) except? -1
    cpdef double head_of(self, Place looker, Place target) except? -1
    cpdef double aim_at(self, Place shooter, Place target, int mask) except? -1
    cpdef void give_height(self, Place place, double height)
