cimport cython

from aggro.combat.fighter cimport Fighter
from aggro.base.numeric cimport sqrt
from aggro.bodies.body cimport Body


@cython.final
cdef class CrowdBody:
    cdef readonly double x, y, z, radius, way_x, way_y
    cdef readonly bint walks, rests, yields
    cdef public bint waits, scraped
    cdef public double held, owed, last_x, last_y
    cdef public int steady_for
    cdef readonly object target
    cdef public Body body
    cdef public Fighter fighter

    cpdef void observe(self, target, bint yields)
