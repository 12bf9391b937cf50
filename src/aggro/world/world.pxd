cimport cython

from aggro.brain.agent cimport Agent, agent_of
from aggro.combat.fighter cimport Fighter, fighter_of
from aggro.combat.bullets.bullets cimport Bullets
from aggro.base.prefetch cimport prefetch_item
from aggro.world.movement cimport Movement, wake_watchers
from aggro.crowd.crowd cimport Crowd, stand_in
from aggro.world.crowding cimport Crowding
from aggro.base.tuples cimport new_tuple
from aggro.perception.perception cimport Candidate
from aggro.world.pacing cimport FarPacing

cdef double INSTANT


cdef class World:
    cdef object __weakref__
    cdef public Crowd _crowd
    cdef public Bullets _bullets
    cdef public object _spawner
    cdef public Crowding _separation
    cdef public FarPacing _pacing
    cdef public dict _state_numbers
    cdef public list _enemies, _targets
    cdef public list _events
    cdef Movement _movement
    cdef public double _timestep, _max_dt, _owed
    cdef public Py_ssize_t _steps
    cdef public bint _is_banked
    cdef readonly bint _stepping

    @cython.locals(enemy=Agent)
    cdef void _bank_steps(self, bint is_same_call)
    cdef void _advance(self, double dt)
    @cython.locals(drift=double)
    cdef double _move_targets(self, double dt) except? -1
    @cython.locals(actors=list, actor=Fighter, victim=Fighter)
    cdef void _move_bullets(self, double dt)
    @cython.locals(enemy=Agent, index=Py_ssize_t)
    cdef void _collect_events(self)
    cdef void _take_events(self, Fighter actor)
