cimport cython

from aggro.bodies.side.ground cimport Ground
from aggro.navigation.platform.planner cimport Planner
from aggro.navigation.platform.routing cimport Router
from aggro.navigation.platform.survey cimport Survey
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY, STEEPEST
cdef int ONE_WAY
cdef Py_ssize_t _PLACES_KEPT, NO_LIMIT


@cython.final
cdef class JumpGraph:
    cdef readonly Ground ground
    cdef readonly Planner planner
    cdef readonly Router router
    cdef readonly Survey survey
    cdef object _ledger
    cdef readonly str name
    cdef Py_ssize_t _revision
    cdef dict _places

    cdef void _catch_up(self)
    cpdef list links_from(self, Surface surface)
    cpdef Router open(self, ledger, tuple rules, Py_ssize_t allowed, Py_ssize_t spare)
    cpdef Router open_freely(self, tuple rules)
    cpdef Surface locate(self, double x, double middle)
    @cython.locals(surface=Surface, best=Surface, is_underfoot=bint)
    cdef Surface _locate(self, double x, double middle)
