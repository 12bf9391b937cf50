cimport cython

from aggro.base.numeric cimport floor
from aggro.bodies.side.surface cimport Link, Surface
from aggro.navigation.platform.searches cimport CostTable, Flood, Search
from aggro.navigation.platform.survey cimport Survey

cdef double INFINITY, _GOAL_TILES, _LATE_TIMES, _LATE_SECONDS, _VERY_LATE_TIMES, _FLOOD_STEPS, _STAND_IN_SHARE
cdef Py_ssize_t _FLOOD, _PLAN, _SLICE, _SHARED_STEPS, _MOST_MISSES, _ANSWERS_KEPT, _RECENT_SEARCHES, _STAND_INS, _LONG_FLOOD


@cython.final
cdef class Router:
    cdef public Link link
    cdef readonly Surface refuge
    cdef readonly double seconds
    cdef readonly Py_ssize_t spent
    cdef public bint is_urgent
    cdef readonly tuple wanted
    cdef Survey _survey
    cdef object _account
    cdef tuple _rules
    cdef Py_ssize_t _allowed, _spare

    cpdef void open(self, account, tuple rules, Py_ssize_t allowed, Py_ssize_t spare)
    cdef tuple _key(self, Surface surface, Py_ssize_t part)
    cdef Py_ssize_t _part(self, Surface goal, double at) except? -1
    @cython.locals(search=Search, steps=Py_ssize_t)
    cdef object _find(self, Surface surface, Py_ssize_t part)
    cdef Search _begin(self, Surface surface, Py_ssize_t part)
    cdef bint _advance(self, Search search, Surface surface, Py_ssize_t part) except -1
    @cython.locals(table=CostTable, flood=Flood, is_reached=bint, goes_on=bint, late=double)
    cpdef int way(self, Surface start, double at, Surface goal, double to) except -1
    @cython.locals(earlier=CostTable, key=tuple, steps=Py_ssize_t, looks=Py_ssize_t, tries=Py_ssize_t, goal=Surface, link=Link, rest=double)
    cdef bint _makes_do(self, CostTable table, Surface start, double at) except -1
    cdef Surface _origin(self, tuple key)
    cdef double _usual_seconds(self, double x, double h, Surface goal, double to) except? -1
    @cython.locals(table=CostTable, flood=Flood, ahead=Py_ssize_t, back=Py_ssize_t, goes_on=bint)
    cpdef int leads(self, Surface start, Surface goal, double to, bint from_start) except -1
    @cython.locals(key=tuple, steps=Py_ssize_t)
    cdef bint _joins_flood(self, Flood flood, Surface goal) except -1
    @cython.locals(search=Search)
    cpdef int plan(self, Surface surface) except -1
    @cython.locals(table=CostTable)
    cpdef int find_refuge(self, Surface start, double x, double h, Surface goal) except -1
    @cython.locals(flood=Flood, place=Surface, is_shut_in=bint)
    cdef Surface _nearest(self, Surface start, double x, double h, CostTable far)
    @cython.locals(search=Search)
    cdef bint _finish(self, Surface surface, Py_ssize_t part) except -1
