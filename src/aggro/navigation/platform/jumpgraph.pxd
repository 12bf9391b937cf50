cimport cython

from aggro.bodies.side.ground cimport Ground
from aggro.navigation.platform.planner cimport Planner
from aggro.navigation.platform.routing cimport JumpRoutes
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY, STEEPEST
cdef int ONE_WAY
cdef Py_ssize_t _PLACES_KEPT


@cython.final
cdef class JumpGraph:
    cdef readonly Ground ground
    cdef readonly Planner planner
    cdef readonly Py_ssize_t planned
    cdef Py_ssize_t _revision
    cdef dict _routes, _places

    cdef void _catch_up(self)
    cpdef list links_from(self, Surface surface)
    @cython.locals(routes=JumpRoutes, surface=Surface)
    cpdef JumpRoutes routes(self, double max_drop, bint must_return, bint exact)
    cpdef Surface locate(self, double x, double middle)
    @cython.locals(surface=Surface, best=Surface, is_underfoot=bint)
    cdef Surface _locate(self, double x, double middle)
