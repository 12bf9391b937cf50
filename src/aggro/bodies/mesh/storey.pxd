from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.space.mesh.space cimport MeshSpace
from aggro.space.mesh.walkable cimport Walkable
from aggro.space.space cimport Space

cdef int _WALL


cdef class Storey(Space):
    cdef object __weakref__
    cdef readonly MeshSpace mesh
    cdef public Place body
    cdef public Walkable ground

    cpdef double level_of_feet(self) except? -1
    cdef double _eyes_over(self, double x, double y, double z) except? -1
    cdef bint _take_hit(self) except -1
    cpdef double ray(self, double x, double y, double dx, double dy, double limit, int mask) except? -1
    cpdef double sweep(self, double x, double y, double half_w, double half_h, double dx, double dy, int mask) except? -1
    cpdef bint overlaps(self, double x, double y, double half_w, double half_h, int mask) except? -1
    cpdef double ray_3d(self, double x, double y, double z, double dx, double dy, double dz, double limit, int mask) except? -1
    cpdef bint is_open_to(self, Place looker, Place target, int mask) except? -1
    cpdef bint is_open_past(self, Place looker, Place target, double dx, double dy, int mask) except? -1
    cpdef double head_of(self, Place looker, Place target) except? -1
    cpdef double aim_at(self, Place shooter, Place target, int mask) except? -1
    cpdef void give_height(self, Place place, double height)
