cimport cython

from aggro.base.numeric cimport floor, sqrt
from aggro.bodies.body cimport Body
from aggro.brain.agent cimport Agent
from aggro.brain.machine cimport Machine, MachineMemory, Stage
from aggro.crowd.crowd_body cimport lookout_of
from aggro.crowd.neighbors cimport Neighbors
from aggro.enemy.prefetch cimport prefetch_crowd, prefetch_gliders
from aggro.perception.perception cimport Candidate

cdef int AMENDED, HELD_UP, WANTED, _UNSETTLED, _LEAST_STEPS
cdef double INFINITY, LARGEST, LOOKOUT, TOUCHING, _LONGEST_SECONDS, _WATCHFUL_SECONDS

@cython.locals(machine=Machine, memory=MachineMemory, stage=Stage, margin=double, seconds=double)
cpdef void try_to_coast(Agent me, double dt, list targets)
@cython.locals(may_watch=bint)
cdef void _set_off(Agent me, Py_ssize_t steps, double dt, double margin, list targets)
@cython.locals(enemy=Agent, row=size_t, count=size_t, behind=list, goes_on=bint, gone=double)
cpdef Py_ssize_t coast_all(list enemies, double dt, list targets, double drift, Neighbors crowd, int[::1] others) except -1
cdef inline bint _enlist(Neighbors crowd, size_t row, Body body, double x, double y, bint is_held) except -1
@cython.locals(memory=MachineMemory)
cpdef bint coast_watching(Agent me, double dt) except -1
@cython.locals(elbow_room=double)
cdef inline bint _is_over(Body body) except -1
@cython.locals(target=Candidate)
cdef bint _home_in(Agent me, list targets) except -1
cdef bint _turn_on(Body body, double dt) except -1
cdef bint _walk(Body body, double dt) except -1
@cython.locals(steps=Py_ssize_t)
cdef void _try_to_glide(Body body)
