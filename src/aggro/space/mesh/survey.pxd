cimport cython

from aggro.base.numeric cimport ceil, floor
from aggro.space.mesh.floors cimport Floors, doubled
from aggro.space.mesh.tree cimport TriangleTree

cdef double INFINITY, SKY
cdef Py_ssize_t EAST, NORTH, SIDE, _MOST_DRAWINGS


@cython.final
cdef class Survey:
    cdef readonly Floors floors
    cdef double _upright
    cdef Py_ssize_t _used
    cdef double[::1] _bottoms, _tops, _treads, _lows, _highs
    cdef int[::1] _heads, _nexts, _triangles

    @cython.locals(tile=Py_ssize_t, col=Py_ssize_t, row=Py_ssize_t, triangle=Py_ssize_t)
    cpdef bint run(self, double foot) except -1
    @cython.locals(triangle=Py_ssize_t, at=Py_ssize_t, area=double)
    cdef Py_ssize_t _likely_spans(self) except -1
    @cython.locals(triangle=Py_ssize_t, at=Py_ssize_t, drawings=Py_ssize_t, left=Py_ssize_t, right=Py_ssize_t, low=Py_ssize_t, high=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t)
    cdef list _sort_into_tiles(self)
    @cython.locals(a=Py_ssize_t, b=Py_ssize_t, c=Py_ssize_t)
    cdef bint _draw(self, Py_ssize_t triangle, Py_ssize_t col, Py_ssize_t row) except -1
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, line=Py_ssize_t, col=Py_ssize_t, has_corner=bint, y=double, share=double, px=double, pz=double, qx=double, qz=double, rx=double, rz=double, sx=double, sz=double, kx=double, kz=double, left=double, right=double)
    cdef bint _draw_rows(self, Py_ssize_t tread, double ax, double ay, double az, double bx, double by, double bz, double cx, double cy, double cz) except -1
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, line=Py_ssize_t)
    cdef bint _trace(self, double x, double z, double to_x, double to_z) except -1
    cdef inline bint _note(self, Py_ssize_t at, double z) except -1
    @cython.locals(col=Py_ssize_t)
    cdef bint _fill_row(self, Py_ssize_t row, Py_ssize_t left, Py_ssize_t right, Py_ssize_t tread) except -1
    @cython.locals(before=Py_ssize_t, after=Py_ssize_t, solid=Py_ssize_t, tread=double)
    cdef inline bint _add_solid(self, Py_ssize_t column, double bottom, double top, Py_ssize_t triangle) except -1
    cdef inline Py_ssize_t _new_solid(self) except -1
    @cython.locals(column=Py_ssize_t, solid=Py_ssize_t, after=Py_ssize_t, triangle=Py_ssize_t, tread=double, top=double, ceiling=double)
    cdef bint _collect(self, Py_ssize_t tile, Py_ssize_t col, Py_ssize_t row) except -1
    @cython.locals(span=Py_ssize_t)
    cdef bint _bridge_cracks(self, Py_ssize_t widest) except -1
    @cython.locals(dx=Py_ssize_t, dy=Py_ssize_t, col=Py_ssize_t, row=Py_ssize_t, cells=Py_ssize_t, gap=Py_ssize_t, x=Py_ssize_t, y=Py_ssize_t, is_rim=bint)
    cdef bint _look_across(self, Py_ssize_t span, Py_ssize_t side, Py_ssize_t widest, dict found) except -1
    @cython.locals(aside=Py_ssize_t)
    cdef bint _is_clear(self, Py_ssize_t span, Py_ssize_t dx, Py_ssize_t dy, Py_ssize_t cells, double z) except -1
