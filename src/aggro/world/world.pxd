cimport cython

from aggro.brain.agent cimport Agent, agent_of
from aggro.enemy.tick cimport tick
from aggro.combat.fighter cimport Fighter, fighter_of
from aggro.combat.bullets.bullets cimport Bullets
from aggro.base.prefetch cimport prefetch_item
from aggro.crowd.cell_index cimport ints
from aggro.crowd.neighbors cimport Neighbors
from aggro.world.waking cimport wake_listeners, wake_watchers, warn_of_rivals
from aggro.crowd.crowd cimport Crowd, stand_in
from aggro.enemy.coasting cimport coast_all, try_to_coast
from aggro.crowd.rivals cimport Rivals
from aggro.world.crowding cimport Crowding
from aggro.base.tuples cimport new_tuple
from aggro.perception.perception cimport Candidate
from aggro.world.pacing cimport FarPacing
from aggro.enemy.prefetch cimport prefetch_ahead

cdef int TURNED, _AHEAD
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
    cdef int[::1] _awake
    cdef public double _timestep, _max_dt, _owed
    cdef public Py_ssize_t _steps
    cdef public bint _is_banked
    cdef readonly bint _stepping

    @cython.locals(enemy=Agent)
    cdef void _bank_steps(self, bint is_same_call)
    cdef void _advance(self, double dt)
    @cython.locals(drift=double)
    cdef double _move_targets(self, double dt) except? -1
    cdef void _wake_enemies(self, Rivals rivals)
    @cython.locals(neighbors=Neighbors, count=Py_ssize_t)
    cdef Py_ssize_t _coast(self, double dt, double drift) except -1
    @cython.locals(enemy=Agent, enemies=list, at=Py_ssize_t, row=Py_ssize_t, is_held_back=bint, must_look=bint)
    cdef void _think(self, Py_ssize_t count, Rivals rivals, double dt)
    @cython.locals(enemy=Agent, turned=list)
    cdef Rivals _rivals(self)
    @cython.locals(actors=list, actor=Fighter, victim=Fighter)
    cdef void _move_bullets(self, double dt)
    @cython.locals(enemy=Agent, index=Py_ssize_t)
    cdef void _collect_events(self)
    cdef void _take_events(self, Fighter actor)
