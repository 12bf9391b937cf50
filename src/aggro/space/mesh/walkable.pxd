cimport cython

from aggro.base.numeric cimport floor
from aggro.space.mesh.floors cimport Floors
from aggro.space.mesh.patches cimport Cutter, Patch, Tile
from aggro.space.mesh.space cimport MeshSpace

cdef double INFINITY, HAIR, INSET, _UPRIGHT
cdef Py_ssize_t EAST, NORTH, WEST, SOUTH, SIDE


@cython.final
cdef class Walkable:
    cdef readonly MeshSpace space
    cdef readonly Floors floors
    cdef readonly Cutter cutter
    cdef readonly str key
    cdef readonly int mask
    cdef readonly double max_drop, x, y, low, high, normal_x, normal_y
    cdef readonly Patch patch
    cdef readonly Py_ssize_t revision
    cdef public Py_ssize_t searches, stamp
    cdef public dict link_portals
    cdef list _tiles

    @cython.locals(tile=Tile)
    cpdef Tile tile(self, Py_ssize_t index)
    @cython.locals(missed=Py_ssize_t)
    cpdef void catch_up(self)
    @cython.locals(tile=Tile, patch=Patch)
    cdef void _forget_around(self, block)
    @cython.locals(found=list)
    cpdef list tiles_in(self, double x0, double y0, double x1, double y1, double cells)
    cpdef double col(self, double x) except? -1
    cpdef double row(self, double y) except? -1
    @cython.locals(number=Py_ssize_t)
    cpdef Patch patch_of(self, Py_ssize_t span)
    @cython.locals(span=Py_ssize_t)
    cpdef Py_ssize_t span_in(self, Patch patch, Py_ssize_t col, Py_ssize_t row) except -1
    cpdef double height_at(self, Patch patch, double x, double y) except? -1
    cpdef Patch locate(self, double x, double y, double z)
    @cython.locals(patch=Patch, tile_x=Py_ssize_t, tile_y=Py_ssize_t, left=Py_ssize_t, low=Py_ssize_t, least=double, to_col=double, to_row=double)
    cpdef bint nearest(self, double x, double y, double z, double reach) except -1
    @cython.locals(side=Py_ssize_t, share=double)
    cpdef double trace(self, Patch patch, double x, double y, double to_x, double to_y) except? -1
    @cython.locals(span=Py_ssize_t, across=double)
    cdef Patch _beyond(self, Patch patch, Py_ssize_t side, double col, double row, double dx, double dy)
    cdef bint _stop(self, Patch patch, Py_ssize_t side, double col, double row) except -1


cpdef Walkable walkable_for(MeshSpace space, double radius, double height, double max_drop, int mask)
cdef inline double _exit(double start, double end, double low, double high) except? -1
