cimport cython

from aggro.base.numeric cimport floor
from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY, _GOAL_TILES
cdef Py_ssize_t _TABLES_KEPT, _ANSWERS_KEPT


@cython.final
cdef class CostTable:
    cdef double _run, _climb
    cdef readonly double seconds
    cdef double[::1] _costs
    cdef dict _cheapest, _exits, _entries
    cdef list _links, _open
    cdef Surface _asked, _goal

    @cython.locals(link=Link, best=Link, exits=tuple, number=Py_ssize_t, cost=double, least=double)
    cpdef Link next_link(self, Surface surface, double at)
    @cython.locals(link=Link, number=Py_ssize_t)
    cdef void _relax(self, Surface surface, double at, double so_far)
    @cython.locals(other=Link, best=Py_ssize_t)
    cdef bint _may_lead(self, Link link, Py_ssize_t number) except? -1


@cython.final
cdef class JumpRoutes:
    cdef readonly Ground ground
    cdef readonly dict exits, entries
    cdef readonly list links, surfaces
    cdef list _leaving
    cdef dict _tables, _nearest, _regions, _sources

    @cython.locals(surface=Surface, link=Link, entries=tuple)
    cdef void _admit(self, double max_drop, bint exact, tuple shut, bint must_return)
    cpdef Surface region_of(self, Surface surface)
    cpdef bint can_return(self, Link link) except? -1
    @cython.locals(link=Link)
    cdef void _spread_back(self, list stack, dict found, Surface mark)
    @cython.locals(link=Link)
    cdef list _finishing_order(self)
    @cython.locals(table=CostTable)
    cpdef CostTable table(self, Surface goal, double at)
    @cython.locals(surface=Surface, best=Surface)
    cpdef Surface nearest(self, Surface start, double x, double h)
