cimport cython

from aggro.base.numeric cimport floor
from aggro.combat.fighter cimport Fighter, fighter_of
from aggro.crowd.cell_index cimport CellIndex, doubles
from aggro.crowd.crowd cimport stand_in
from aggro.perception.perception cimport Candidate, Perception

cdef int DOUBTS, TURNED
cdef Py_ssize_t _NEAREST, _IN_ROTATION
cdef double _EACH_CELL


@cython.final
cdef class Faction:
    cdef list fighters
    cdef CellIndex _grid

    @cython.locals(fighter=Fighter, index=Py_ssize_t, xs=cython.double[::1], ys=cython.double[::1])
    cdef CellIndex _sorted(self)
    @cython.locals(ring=Py_ssize_t, line=Py_ssize_t, col=Py_ssize_t, row=Py_ssize_t, inner=double)
    cdef void find_near(self, Fighter me, double squared, list found)
    @cython.locals(slot=Py_ssize_t, start=Py_ssize_t)
    cdef inline bint _scan(self, CellIndex grid, Py_ssize_t row, Py_ssize_t first, Py_ssize_t last, double x, double y, double squared, list found) except -1


@cython.final
cdef class Rivals:
    cdef list _enemies, _turned, _targets, _pool
    cdef dict _factions
    cdef Py_ssize_t _step
    cdef Fighter _last
    cdef Perception _last_seen
    cdef Faction _last_faction

    cpdef bint has_any_for(self, Fighter me, Perception seen) except -1
    @cython.locals(own=Fighter, turn=Py_ssize_t, found=list)
    cpdef list targets_for(self, Fighter me, Perception seen)
    @cython.locals(target=Candidate)
    cdef bint _is_target(self, Fighter fighter) except -1
    @cython.locals(fighter=Fighter, used=Py_ssize_t, targets=list)
    cdef list _with_targets(self, list fighters)
    cdef Faction _faction_for(self, Fighter me, Perception seen)
    @cython.locals(enemy=Fighter, foes=list)
    cdef list _foes_of(self, tuple tags, str team, bint is_turned)


@cython.locals(earlier=Py_ssize_t)
cdef inline bint _is_repeat(list fighters, Py_ssize_t index) except -1
