cimport cython

from aggro.base.numeric cimport floor, sqrt
from aggro.bodies.body cimport Body
from aggro.brain.agent cimport Agent
from aggro.brain.machine cimport Machine, MachineMemory, Stage
from aggro.crowd.crowd_body cimport lookout_of
from aggro.crowd.neighbors cimport Neighbors
from aggro.enemy.prefetch cimport prefetch_gliders
from aggro.perception.perception cimport Candidate

cdef int _UNSETTLED, _LEAST_STEPS
cdef double INFINITY, LARGEST, LOOKOUT, TOUCHING, _LONGEST_SECONDS

@cython.locals(machine=Machine, memory=MachineMemory, stage=Stage, margin=double)
cpdef void try_to_coast(Agent me, double dt, list targets)
@cython.locals(may_watch=bint)
cdef void _set_off(Agent me, Py_ssize_t steps, double dt, double margin, list targets)
@cython.locals(enemy=Agent, row=size_t, count=size_t, to_x=double, to_y=double)
cdef Py_ssize_t glide_all(list enemies, double dt, double drift, Neighbors crowd, int[::1] others) except -1
@cython.locals(target=Candidate)
cpdef bint coast_blind(Agent me, double dt, list targets, double drift) except -1
cpdef bint coast_watching(Agent me, double dt) except -1
cdef inline bint _is_over(Agent me) except -1
@cython.locals(memory=MachineMemory)
cdef inline bint _move(Agent me, double dt) except -1
cdef inline bint _turn_on(Body body, double dt) except -1
cdef bint _walk(Agent me, double dt) except -1
@cython.locals(steps=Py_ssize_t)
cdef void _try_to_glide(Agent me)
