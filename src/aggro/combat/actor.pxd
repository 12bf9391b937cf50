from aggro.base.intent cimport facing_vec
from aggro.base.place cimport place_of
from aggro.base.trig cimport cos, sin
from aggro.combat.fighter cimport Handle

cdef double INSTANT


cdef class Actor(Handle):
    pass
