cimport cython

from aggro.bodies.side.mover cimport Mover
from aggro.bodies.side.surface cimport Surface

cdef int HAZARD


cpdef void ride(Mover mover)
@cython.locals(left_on=Surface)
cdef void _be_carried(Mover mover, Surface deck)
