cimport cython

from aggro.navigation.grid.flow cimport FlowField
from aggro.navigation.grid.navgrid cimport NavGrid
from aggro.navigation.grid.pathfinder cimport Pathfinder

cdef double INFINITY
cdef Py_ssize_t BUDGET, BUDGET_EACH, _POPULAR, _GOALS_KEPT, _FIELDS_KEPT, _FIELD_SQUARES


@cython.final
cdef class PathBudget:
    cdef readonly Pathfinder paths
    cdef public list fields
    cdef public dict demand
    cdef readonly object ledger
    cdef public Py_ssize_t asked, bar, left, longest, revision, spent

    cpdef void take_over(self)
    cpdef void begin_step(self, double dt)
    cpdef bint admits(self, Py_ssize_t waited) except? -1
    cpdef void put_off(self, Py_ssize_t waited)
    cpdef void charge(self, Py_ssize_t work)
    @cython.locals(field=FlowField)
    cpdef NavGrid grid(self)
    @cython.locals(field=FlowField)
    cpdef FlowField field_for(self, NavGrid grid, Py_ssize_t node, double x, double y, double slack)
    @cython.locals(field=FlowField, best=FlowField, rank=double)
    cdef FlowField _best_field(self, NavGrid grid, Py_ssize_t node, double x, double y, double slack)
    @cython.locals(count=Py_ssize_t)
    cdef bint _is_popular(self, NavGrid grid, Py_ssize_t square) except? -1
