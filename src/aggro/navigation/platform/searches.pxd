cimport cython
from libc.stdint cimport int64_t

from aggro.base.numeric cimport floor
from aggro.bodies.side.surface cimport Link, Surface
from aggro.navigation.platform.survey cimport Job, Plan, Survey

cdef double INFINITY, STEEPEST, _WORTH_TRYING, _DOUBT_SECONDS, _PARTS_OF_SECOND, _LONGEST
cdef int64_t _NUMBERS


cdef class Search:
    cdef readonly Surface origin
    cdef readonly Py_ssize_t steps
    cdef readonly bint done
    cdef readonly double left, right
    cdef Survey _survey
    cdef Plan _plan
    cdef object _account
    cdef tuple _shut
    cdef bint _exact
    cdef double _max_drop
    cdef Py_ssize_t _first, _last, _part, _work

    cpdef Py_ssize_t run(self, account, Py_ssize_t allowed) except? -1
    cpdef void replay(self, Py_ssize_t steps)
    cdef void _take_step(self)
    cdef void _step(self)
    cdef void _use_plan(self, list links)
    cpdef bint allows(self, Link link) except -1
    cdef list _pay(self, Job job)
    cdef bint _has_read(self, Surface surface, double wide) except -1
    cdef bint _has_read_below(self, Surface surface) except -1
    cdef bint _begin_plan(self, Surface surface) except -1
    cdef void _plan_on(self, Plan plan)


cdef class Flood(Search):
    cdef readonly dict reached
    cdef list _dests, _order
    cdef Py_ssize_t _opened, _planned

    cdef void _step(self)
    @cython.locals(link=Link)
    cdef void _use_plan(self, list links)


cdef class CostTable(Search):
    cdef readonly double at, frontier, seconds
    cdef double _run, _climb
    cdef list _dests, _items, _open
    cdef object _costs, _next, _places
    cdef dict _doubted, _entries, _kept, _unknown

    cpdef bint reaches(self, Surface surface) except -1
    cpdef double seconds_from(self, Surface surface, double at) except? -1
    cpdef Link next_link(self, Surface surface, double at)
    @cython.locals(number=Py_ssize_t, best=Py_ssize_t, cost=double, least=double)
    cdef Py_ssize_t _best(self, Surface surface, double at) except? -2
    cdef bint _is_beaten(self, Surface surface, double at, double cost) except -1
    @cython.locals(order=int64_t)
    cdef void _queue(self, item, Surface dest, double cost, double at)
    @cython.locals(key=int64_t, number=Py_ssize_t, dest=Surface, cost=double, at=double, is_over=bint)
    cdef void _step(self)
    @cython.locals(link=Link)
    cdef void _use_plan(self, list links)
    cdef void _offer(self, Link link)
    @cython.locals(cost=double, at=double, source=Surface, index=Py_ssize_t, seconds=double, start=double)
    cdef bint _keep(self, Surface surface, Py_ssize_t number) except -1
    @cython.locals(source=Surface, unknown=list, rest=list, number=Py_ssize_t, is_far=bint, depth=double)
    cdef bint _doubt_all_round(self, Surface dest, double cost) except -1
    cdef bint _doubt(self, Surface source, Surface dest, double cost, double slide) except -1
