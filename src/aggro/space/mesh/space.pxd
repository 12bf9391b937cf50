cimport cython

from aggro.base.numeric cimport floor, sqrt
from aggro.base.place cimport Place
from aggro.space.mesh.floors cimport Floors
from aggro.space.space cimport Space

cdef double INFINITY, _STANDING
cdef int _WALL, DOOR


cdef class MeshSpace(Space):
    cdef readonly Floors floors
    cdef readonly tuple blocks, links
    cdef readonly list edits
    cdef readonly int layers
    cdef readonly dict sizes
    cdef readonly object followers

    @cython.locals(at=Py_ssize_t, sign=double)
    cpdef double ray_3d(self, double x, double y, double z, double dx, double dy, double dz, double limit, int mask) except? -1
    @cython.locals(x0=double, y0=double, z0=double, x1=double, y1=double, z1=double, run=double, layers=int)
    cpdef double ray_to_blocks(self, double x, double y, double z, double dx, double dy, double dz, double limit, int mask, double wider, double taller) except? -1
    cdef bint _meet(self, int layers, double x, double y, double z) except -1
    cpdef bint is_clear(self, double x, double y, double z, double to_x, double to_y, double to_z, int mask) except -1
    cpdef bint is_open_to(self, Place looker, Place target, int mask) except? -1
    cpdef bint is_open_past(self, Place looker, Place target, double dx, double dy, int mask) except? -1
    cpdef double head_of(self, Place looker, Place target) except? -1
    cdef double _middle_of(self, Place looker, Place target, double head) except? -1
    cpdef double aim_at(self, Place shooter, Place target, int mask) except? -1
    cpdef void give_height(self, Place place, double height)


cdef inline double _entry(double low, double high, double pace) except? -1
