cimport cython

from aggro.base.numeric cimport floor
from aggro.bodies.side.surface cimport Span, Surface
from aggro.bodies.side.floor_scan cimport FloorScan

cdef int HAZARD


@cython.locals(span=Span, last=Span, chain=list, best=list, growing=dict)
cpdef list join_floors(list spans, double nudge, double step)
@cython.locals(span=Span, last=Span, parts=list, latest=dict, low=double, high=double)
cdef list _merged(list spans, double nudge)
@cython.locals(left=double, right=double, low=double, high=double, x=double)
cpdef list join_ladders(list rungs, double first, double last, FloorScan scan, double half_w, double half_h, int solid, double tile)
cdef list _whole_ladders(list rungs, double tile)
