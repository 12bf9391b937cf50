cimport cython

from aggro.geometry.numeric cimport floor
from aggro.motion.surface cimport Span, Surface
from aggro.motion.survey cimport Survey

cdef int HAZARD


@cython.locals(span=Span, last=Span, chain=list, best=list)
cpdef list join_floors(list spans, double nudge, double step)
@cython.locals(span=Span)
cdef list _in_order(list spans)
@cython.locals(span=Span, last=Span)
cdef list _merged(list spans, double nudge)
cpdef list join_ladders(list rungs, Survey survey, double half_w, double half_h, int solid, double tile)
cdef list _whole_ladders(list rungs, double tile)
