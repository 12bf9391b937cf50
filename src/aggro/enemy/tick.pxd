cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.trig cimport atan2
from aggro.base.tuples cimport new_tuple
from aggro.brain.agent cimport Agent
from aggro.brain.machine cimport Machine
from aggro.enemy.coasting cimport coast_watching

cdef int ALERTED, LEASHED, REMEMBERS, SEES, TRIGGERED, _CHOOSING
cdef double INFINITY, INSTANT

cpdef bint tick(Agent me, double dt, list targets) except -1
@cython.locals(machine=Machine)
cdef inline bint _decide_and_move(Agent me, double dt) except -1
cdef list _sense_more(Agent me, double dt, list targets)
@cython.locals(known=int)
cdef void _note_sighting(Agent me)
cdef void _decide_on_one_shots(Agent me, double dt)
cdef void _take_harm(Agent me)
cdef bint _pitch_at_target(Agent me, double pitch, double dt) except -1
