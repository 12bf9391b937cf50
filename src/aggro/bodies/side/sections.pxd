cimport cython

from aggro.base.numeric cimport ceil, floor
from aggro.bodies.side.surface cimport Span, Surface
from aggro.bodies.side.surface_builder cimport join_floors

cdef double _CLEAR_OF_CUT
cdef Py_ssize_t SECTION


@cython.locals(surface=Surface, parts=list)
cdef list _cut_long_floors(list surfaces, double tile)
@cython.locals(span=Span)
cdef list _cut(Surface surface, double tile)
cpdef tuple reading_order(Surface surface)
