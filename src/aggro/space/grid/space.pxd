from aggro.base.numeric cimport floor
from aggro.space.grid.cells cimport Cells
from aggro.space.grid.probe cimport Probe
from aggro.space.space cimport Space


cdef class GridSpace(Space):
    cdef readonly Cells cells
    cdef readonly Probe probe
    cdef public bint has_tile

    cpdef double ray(self, double x, double y, double dx, double dy, double limit, int mask) except? -1
    cpdef double sweep(self, double x, double y, double half_w, double half_h, double dx, double dy, int mask) except? -1
    cpdef bint overlaps(self, double x, double y, double half_w, double half_h, int mask) except? -1
    cpdef bint find_room(self, double x, double y, double half_w, double half_h, int mask) except? -1
