cimport cython

from aggro.base.numeric cimport floor
from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY, _GOAL_TILES
cdef Py_ssize_t _TABLES_KEPT, _ANSWERS_KEPT


@cython.final
cdef class LinkHeap:
    cdef readonly Py_ssize_t size
    cdef double[::1] _costs
    cdef int[::1] _numbers, _places
    cdef list _links

    cdef double least(self) except? -1
    @cython.locals(place=Py_ssize_t, parent=Py_ssize_t)
    cdef void lower(self, Link link, double cost)
    @cython.locals(place=Py_ssize_t, child=Py_ssize_t)
    cdef Link pop(self)
    cdef void _put(self, Py_ssize_t place, Py_ssize_t number, double cost)


@cython.final
cdef class CostTable:
    cdef double _run, _climb
    cdef readonly double seconds
    cdef double[::1] _costs
    cdef list _exits, _entries
    cdef Surface _goal
    cdef LinkHeap _open

    @cython.locals(link=Link, best=Link, exits=list, stale=bint)
    cpdef Link next_link(self, Surface surface, double at)
    @cython.locals(link=Link, entries=list)
    cdef void _relax(self, Surface surface, double at, double so_far)


@cython.final
cdef class JumpRoutes:
    cdef readonly Ground ground
    cdef readonly list exits, entries
    cdef readonly Py_ssize_t count
    cdef readonly long[::1] region
    cdef dict _tables, _nearest

    @cython.locals(surface=Surface, link=Link)
    cdef void _admit(self, double max_drop, bint exact)
    cpdef bint can_return(self, Link link) except? -1
    @cython.locals(link=Link, found='long[::1]', root=Py_ssize_t)
    cdef void _find_regions(self)
    @cython.locals(link=Link, number=Py_ssize_t)
    cdef list _finishing_order(self)
    @cython.locals(table=CostTable)
    cpdef CostTable table(self, Surface goal, double at)
    @cython.locals(surface=Surface, best=Surface)
    cpdef Surface nearest(self, Surface start, double x, double h)
