cimport cython

from aggro.brain.agent cimport Agent
from aggro.combat.fighter cimport Fighter
from aggro.crowd.cell_index cimport ints
from aggro.crowd.crowd cimport Crowd
from aggro.crowd.neighbors cimport Neighbors
from aggro.crowd.rivals cimport Rivals
from aggro.enemy.coasting cimport coast_all, try_to_coast
from aggro.enemy.prefetch cimport prefetch_ahead
from aggro.enemy.tick cimport tick
from aggro.world.crowding cimport Crowding
from aggro.world.pacing cimport FarPacing

cdef int TURNED
cdef size_t _AHEAD


@cython.final
cdef class Movement:
    cdef int[::1] _rows
    cdef size_t _thinkers
    cdef Rivals _rivals

    cdef void wake(self, list enemies, Crowd crowd, FarPacing pacing, Py_ssize_t step)
    @cython.locals(neighbors=Neighbors)
    cdef void coast(self, list enemies, Crowd crowd, Crowding crowding, double dt, double drift)
    @cython.locals(enemy=Agent, rivals=Rivals, at=size_t, row=size_t, is_held_back=bint, must_look=bint)
    cdef void think(self, list enemies, Crowd crowd, Crowding crowding, FarPacing pacing, Py_ssize_t step, double dt)


@cython.locals(enemy=Agent)
cpdef void wake_watchers(list enemies, Fighter target)
@cython.locals(enemy=Agent)
cdef void _wake_listeners(list enemies, Py_ssize_t noises)
@cython.locals(enemy=Agent, turned=list)
cdef Rivals _warn_of_rivals(list enemies, Crowd crowd, Py_ssize_t step)
