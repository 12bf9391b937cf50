cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.machine cimport Machine, MachineMemory, Stage
from aggro.combat.vitals cimport Vitals
from aggro.base.intent cimport Intent
from aggro.base.prefetch cimport prefetch
from aggro.crowd.crowd cimport Crowd
from aggro.base.numeric cimport floor
from aggro.base.place cimport Place, place_of
from aggro.base.tuples cimport new_tuple
from aggro.bodies.body cimport Body
from aggro.perception.awareness cimport Awareness, Candidate

cdef int ALERTED, LEASHED, REMEMBERS, SEES, TRIGGERED
cdef double INFINITY, INSTANT, _PATIENCE_SECONDS


cdef class Enemy(Agent):
    cdef public Machine _machine
    cdef public MachineMemory _mind
    cdef public object _shown
    cdef public double _frame, _leash, _max_dt, _carry_x, _carry_y, _offset_x, _offset_y
    cdef public bint _own_size, _ever_moved

    @cython.locals(stage=Stage)
    cdef inline str _state_name(self)
    cdef inline list _read_targets(self, target)
    cdef inline double _frame_time(self, dt) except? -1
    cdef void _check_it_moves(self, Place at)
    cdef void _take_health(self, double health)
    cdef void _outgrow(self, Vitals vitals, double health)
    cpdef Place _locate(self, thing, str name)
    cdef inline void _run_tick(self, double dt, list targets)
    cpdef void _tick(self, double dt, list targets)
    cdef void _take_harm(self)
    cpdef void _recover(self, error, double dt)
    cdef void _decide_on_one_shots(self, double dt)
    cdef void _note_senses(self)
    cpdef void _shut_down(self)
    @cython.locals(act=Intent)
    cdef inline Intent _intent(self, double dt, Py_ssize_t pixels_x, Py_ssize_t pixels_y)
