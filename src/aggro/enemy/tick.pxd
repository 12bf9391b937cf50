cimport cython

from aggro.base.tuples cimport new_tuple
from aggro.brain.agent cimport Agent
from aggro.brain.machine cimport Machine

cdef int ALERTED, LEASHED, REMEMBERS, SEES, TRIGGERED
cdef double INFINITY, INSTANT

cpdef bint tick(Agent me, double dt, list targets) except -1
@cython.locals(known=int)
cdef inline bint _sense(Agent me, double dt, list targets) except -1
@cython.locals(machine=Machine)
cdef inline bint _decide(Agent me, double dt) except -1
cdef void _decide_on_one_shots(Agent me, double dt)
cdef void _take_harm(Agent me)
