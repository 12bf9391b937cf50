cimport cython

from aggro.base.numeric cimport floor
from aggro.bodies.side.ground cimport Ground
from aggro.navigation.platform.planner cimport Planner
from aggro.navigation.platform.routing cimport JumpRoutes
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY, STEEPEST, _AREA_TILES
cdef int ONE_WAY
cdef Py_ssize_t _PLACES_KEPT, _ROUTES_KEPT, _SMALL_LEVEL, _MODEST_LEVEL


@cython.final
cdef class JumpGraph:
    cdef readonly Ground ground
    cdef readonly Planner planner
    cdef readonly Py_ssize_t planned
    cdef readonly str name
    cdef Py_ssize_t _revision
    cdef dict _paid, _routes, _places

    cdef void _catch_up(self)
    cpdef list links_from(self, Surface surface)
    @cython.locals(routes=JumpRoutes, surface=Surface)
    cpdef JumpRoutes routes(self, tuple area, double max_drop, bint must_return, bint exact, tuple shut=*)
    @cython.locals(left=double, low=double, right=double, high=double)
    cpdef tuple area(self, double x, double h, Py_ssize_t blocks)
    @cython.locals(surface=Surface)
    cpdef bint rules_out(self, tuple area, JumpRoutes routes, Surface start, Surface goal) except? -1
    cpdef bint is_paid_for(self, tuple area, budget) except? -1
    cpdef bint is_one_area(self, budget) except? -1
    cpdef Surface locate(self, double x, double middle)
    @cython.locals(surface=Surface, best=Surface, is_underfoot=bint)
    cdef Surface _locate(self, double x, double middle)
