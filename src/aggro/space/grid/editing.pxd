cimport cython

from aggro.base.numeric cimport floor
from aggro.base.polygon cimport area, bounds, clip, within
from aggro.space.grid.cells cimport Cells
from aggro.space.grid.piece cimport Piece

cdef double _ROUNDING


@cython.locals(line=double)
cdef double _on_grid(Cells cells, double value, double scale) except? -1
@cython.locals(x0=double, y0=double, x1=double, y1=double)
cdef tuple _snapped(Cells cells, box)
@cython.locals(x0=double, y0=double, x1=double, y1=double, x=double, y=double, low=double, high=double, col=Py_ssize_t, row=Py_ssize_t, index=Py_ssize_t, outline=list, column=list, margin=double)
cpdef void paint_convex(Cells cells, points, int layers)
@cython.locals(old=Piece, pieces=list, x0=double, y0=double, x1=double, y1=double)
cdef void _keep_part(Cells cells, Py_ssize_t index, list part, int layers, bint solid)
@cython.locals(x0=double, y0=double, x1=double, y1=double)
cdef bint _is_sliver(Cells cells, part, bint solid) except? -1
cdef Py_ssize_t _first(Cells cells, double low) except? -1
cdef Py_ssize_t _last(Cells cells, double low, double high) except? -1
