cimport cython

from aggro.base.numeric cimport floor
from aggro.space.mesh.tree cimport TriangleTree

cdef double INFINITY, SKY
cdef Py_ssize_t EAST, NORTH, WEST, SOUTH, SIDE


@cython.final
cdef class Floors:
    cdef readonly TriangleTree tree
    cdef readonly double cell, climb, x0, y0
    cdef readonly Py_ssize_t count, tiles_x, tiles_y
    cdef readonly double[::1] heights, ceilings, squeezes, tile_squeezes
    cdef readonly int[::1] firsts, triangles, cols, rows, links

    cpdef void reserve(self, Py_ssize_t spans)
    cpdef bint append(self, Py_ssize_t col, Py_ssize_t row, double height, double ceiling, Py_ssize_t triangle) except -1
    @cython.locals(source=Py_ssize_t, last=Py_ssize_t, shift=Py_ssize_t, column=Py_ssize_t, col=Py_ssize_t, row=Py_ssize_t, start=Py_ssize_t, span=Py_ssize_t, height=double, ceiling=double, at=Py_ssize_t, other=Py_ssize_t, old_count=Py_ssize_t, moved=int[::1], old_links=int[::1])
    cpdef bint insert(self, list extras) except -1
    @cython.locals(side=Py_ssize_t, back=Py_ssize_t, x=Py_ssize_t, y=Py_ssize_t, span=Py_ssize_t)
    cdef void _link_around(self, Py_ssize_t col, Py_ssize_t row)
    cdef bint _move(self, Py_ssize_t span, Py_ssize_t to) except -1
    cpdef Py_ssize_t column(self, Py_ssize_t col, Py_ssize_t row) except? -1
    cpdef bint is_on_grid(self, double col, double row) except -1
    @cython.locals(span=Py_ssize_t, column=Py_ssize_t, east=Py_ssize_t, north=Py_ssize_t)
    cpdef bint link(self) except -1
    @cython.locals(best=Py_ssize_t, other=Py_ssize_t, rival=Py_ssize_t, widest=double)
    cdef inline bint _join(self, Py_ssize_t span, Py_ssize_t column, Py_ssize_t side) except -1
    cdef inline double _opening(self, Py_ssize_t span, Py_ssize_t other) except? -1
    @cython.locals(tile=Py_ssize_t, span=Py_ssize_t, least=double, squeeze=double, top=double, east=Py_ssize_t, west=Py_ssize_t, north=Py_ssize_t, south=Py_ssize_t, lowest=double[::1])
    cpdef bint measure_squeezes(self) except -1
    @cython.locals(first=Py_ssize_t, span=Py_ssize_t)
    cpdef Py_ssize_t span_under(self, double col, double row, double z) except? -2
    cpdef double ground_under(self, double x, double y, double z) except? -1
    @cython.locals(height=double)
    cpdef double height_in(self, Py_ssize_t span, double x, double y) except? -1


cpdef object doubled(numbers)
