cimport cython

from aggro.base.numeric cimport floor, sqrt
from aggro.combat.fighter cimport Fighter, fighter_of
from aggro.crowd.crowd cimport stand_in
from aggro.perception.perception cimport Candidate, Perception

cdef int DOUBTS, TURNED
cdef Py_ssize_t _NEAREST, _IN_ROTATION
cdef double INFINITY, _EACH_CELL


@cython.final
cdef class Faction:
    cdef list fighters
    cdef int[::1] _starts
    cdef double _x, _y, _side
    cdef Py_ssize_t _cols, _rows

    @cython.locals(fighter=Fighter, cell=Py_ssize_t, left=double, low=double, right=double, high=double, cells=double)
    cdef void _sort(self)
    @cython.locals(col=Py_ssize_t, row=Py_ssize_t)
    cdef inline Py_ssize_t _cell_of(self, Fighter fighter) except -1
    @cython.locals(ring=Py_ssize_t, line=Py_ssize_t, col=Py_ssize_t, row=Py_ssize_t, inner=double)
    cdef void find_near(self, Fighter me, double squared, list found)
    @cython.locals(fighter=Fighter, index=Py_ssize_t, start=Py_ssize_t)
    cdef inline bint _scan(self, Py_ssize_t row, Py_ssize_t first, Py_ssize_t last, double x, double y, double squared, list found) except -1


@cython.final
cdef class Rivals:
    cdef list _enemies, _turned, _targets, _pool
    cdef dict _factions
    cdef Py_ssize_t _step
    cdef Fighter _last
    cdef Perception _last_seen
    cdef Faction _last_faction

    @cython.locals(own=Fighter, turn=Py_ssize_t, found=list)
    cpdef list targets_for(self, Fighter me, Perception seen)
    @cython.locals(target=Candidate)
    cdef bint _is_target(self, Fighter fighter) except -1
    @cython.locals(fighter=Fighter, used=Py_ssize_t, targets=list)
    cdef list _with_targets(self, list fighters)
    cdef Faction _faction_for(self, Fighter me, Perception seen)
    @cython.locals(enemy=Fighter, foes=list)
    cdef list _foes_of(self, tuple tags, str team, bint is_turned)
