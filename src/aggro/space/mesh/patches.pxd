cimport cython

from aggro.base.numeric cimport ceil, floor, sqrt
from aggro.space.mesh.floors cimport Floors

cdef double HAIR, _SLACK
cdef Py_ssize_t EAST, NORTH, WEST, SOUTH, SIDE, _UNFIT, _FREE


@cython.final
cdef class Tile:
    cdef readonly Py_ssize_t index, first, work
    cdef readonly int[::1] owners
    cdef readonly list patches


@cython.final
cdef class Patch:
    cdef readonly Tile tile
    cdef readonly Py_ssize_t number, x0, y0, x1, y1
    cdef readonly double low, high
    cdef public list portals
    cdef public Py_ssize_t serial, visit
    cdef public object island


@cython.final
cdef class Cutter:
    cdef readonly Floors floors
    cdef readonly double height, radius
    cdef readonly Py_ssize_t reach
    cdef int[::1] _widths
    cdef Tile _tile
    cdef Py_ssize_t _count

    @cython.locals(first=Py_ssize_t, col=Py_ssize_t, row=Py_ssize_t, span=Py_ssize_t, tile=Tile)
    cpdef Tile cut(self, Py_ssize_t index, list blocks)
    @cython.locals(reach=Py_ssize_t, left=Py_ssize_t, right=Py_ssize_t, y=Py_ssize_t, tile_x=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, span=Py_ssize_t)
    cdef void _keep_from_squeezes(self, Py_ssize_t col, Py_ssize_t row)
    @cython.locals(east=bint, west=bint, side=Py_ssize_t, middle=Py_ssize_t, away=Py_ssize_t)
    cdef void _spoil_around(self, Py_ssize_t span, Py_ssize_t row)
    @cython.locals(other=Py_ssize_t)
    cdef inline bint _is_tight(self, Py_ssize_t span, Py_ssize_t side) except -1
    cdef bint _spoil_row(self, Py_ssize_t middle, Py_ssize_t away, bint east, bint west) except -1
    cdef bint _spoil_line(self, Py_ssize_t span, Py_ssize_t side, Py_ssize_t cells) except -1
    @cython.locals(at=Py_ssize_t)
    cdef inline bint _spoil(self, Py_ssize_t span) except -1
    @cython.locals(x0=double, y0=double, z0=double, x1=double, y1=double, z1=double, dx=double, dy=double, x=Py_ssize_t, y=Py_ssize_t, span=Py_ssize_t, column=Py_ssize_t, left=Py_ssize_t, right=Py_ssize_t)
    cdef void _keep_from_block(self, block, Py_ssize_t col, Py_ssize_t row)
    @cython.locals(span=Py_ssize_t, patch=Patch)
    cdef bint _grow_patch(self, Py_ssize_t corner) except -1
    @cython.locals(at=Py_ssize_t)
    cdef inline bint _is_free(self, Py_ssize_t span) except -1
    @cython.locals(above=Py_ssize_t, at=Py_ssize_t)
    cdef bint _has_row_above(self, Py_ssize_t span, Py_ssize_t cells) except -1
    cdef bint _take_row(self, Patch patch, Py_ssize_t span) except -1
