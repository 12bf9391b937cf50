cimport cython

from aggro.base.intent cimport Intent
from aggro.base.numeric cimport floor
from aggro.base.place cimport Place, place_of
from aggro.enemy.prefetch cimport prefetch_parts
from aggro.brain.agent cimport Agent, agent_of
from aggro.brain.machine cimport Machine, MachineMemory, Stage
from aggro.combat.actor cimport Actor
from aggro.combat.fighter cimport Fighter
from aggro.combat.vitals cimport Vitals
from aggro.crowd.rounds cimport Rounds
from aggro.enemy.tick cimport tick

cdef int DONE, FAILED, SUSPICIOUS, TRIGGERED
cdef double INFINITY, _PATIENCE_SECONDS


cdef class Enemy(Actor):
    cdef readonly Agent _agent

    cdef Agent _deciding(self, str method)


@cython.locals(machine=Machine, memory=MachineMemory, stage=Stage)
cdef inline str _state_of(Agent me)
@cython.locals(rounds=Rounds)
cdef inline bint _take_turn(Agent me, double dt, list targets) except -1
cdef inline list _read_targets(Agent me, target)
cdef inline double _frame_time(Agent me, dt) except? -1
cdef void _check_it_moves(Agent me, Place at)
cdef void _take_health(Agent me, double health)
@cython.locals(act=Intent)
cdef inline Intent _intent_of(Agent me, double dt, Py_ssize_t pixels_x, Py_ssize_t pixels_y)
