cimport cython

from aggro.base.numeric cimport sqrt
from aggro.bodies.body cimport Body
from aggro.combat.fighter cimport Fighter
from aggro.perception.perception cimport Perception

cdef double INFINITY, LOOKOUT, LOOKOUT_ON_FLOORS


@cython.final
cdef class CrowdBody:
    cdef public Body body
    cdef public Fighter fighter
    cdef public double x, y, z, radius, half_w, half_h, way_x, way_y, aim_x, aim_y
    cdef public bint walks, rests, yields, hunts, is_box, presses, grapples
    cdef public double gap, wanted_gap, frame, pace, held, last_x, last_y, steady_for
    cdef public double aside_x, aside_y, owed, absent, circled, stride
    cdef public bint waits, scraped, takes_turns, has_thought, is_placed
    cdef public int side
    cdef public bint is_listed
    cdef public Py_ssize_t index
    cdef public object rounds

    cpdef bint stand_at(self, double x, double y) except -1
    cpdef bint observe(self, Perception seen, bint yields, bint takes_turns, double dt) except -1
    cpdef double touching_distance(self, CrowdBody other, double dx, double dy) except? -1
    cpdef bint is_allied(self, CrowdBody other) except -1
    cpdef bint queues_behind(self, CrowdBody stander) except -1
    cpdef bint calm(self) except -1
    @cython.locals(is_held=bint)
    cpdef bint is_calm(self) except -1


cpdef double lookout_of(Body body) except? -1
cdef inline double _radius_of(Body body) except? -1
