cimport cython

from aggro.base.numeric cimport ceil, floor
from aggro.bodies.side.surface cimport Span, Surface
from aggro.bodies.side.surface_builder cimport join_floors
from aggro.bodies.side.floor_scan cimport FloorScan
from aggro.space.grid.cells cimport Cells

cdef double _CLEAR_OF_CUT
cdef Py_ssize_t SECTION, _STRIP, _WIDE_LEVEL


@cython.final
cdef class SectionReader:
    cdef readonly double reach
    cdef Cells _cells
    cdef FloorScan _scan
    cdef tuple _body
    cdef dict _strips
    cdef double _nudge, _step
    cdef bint _climbs

    @cython.locals(each=Surface, left=double, low=double, right=double, high=double, wide=double, tall=double)
    cpdef read(self, tuple area)
    @cython.locals(span=Span, spans=list)
    cdef list _floors(self, strips, double bottom, double top)


@cython.locals(left=double, low=double, right=double, high=double, span=Span)
cpdef bint is_in(Surface surface, tuple area) except -1
cdef bint _is_between(Span span, double low, double high) except -1
@cython.locals(surface=Surface, parts=list)
cdef list _cut_long_floors(list surfaces, double tile)
@cython.locals(span=Span)
cdef list _cut(Surface surface, double tile)
cpdef tuple reading_order(Surface surface)
