from aggro.base.numeric cimport floor
from aggro.space.grid.probe cimport Probe


cdef class GridSpace(Probe):
    cdef public bint has_tile
    cdef public int priced
    cdef readonly object fixtures

    cpdef bint overlaps(self, double x, double y, double half_w, double half_h, int mask) except? -1
    cpdef bint find_room(self, double x, double y, double half_w, double half_h, int mask) except? -1
