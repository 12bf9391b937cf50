cimport cython

from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.surface cimport Link, Surface
from aggro.navigation.filing cimport Filing
from aggro.navigation.platform.link_tester cimport LinkTester
from aggro.navigation.platform.planner cimport Planner
from aggro.navigation.platform.ranges cimport Ranges

cdef double INFINITY
cdef Py_ssize_t _SECTION_WORK, _READING_WORK, _NEIGHBOR_WORK, _PAIR_WORK
cdef list _NONE


cdef class Job:
    cdef readonly object key
    cdef readonly Surface source, dest
    cdef public list found, seconds
    cdef public double left, right
    cdef public bytes receipt
    cdef public Py_ssize_t work


@cython.final
cdef class Plan(Job):
    cdef readonly list dests, works
    cdef public LinkTester tester


@cython.final
cdef class Survey:
    cdef readonly Ground ground
    cdef readonly Ranges ranges
    cdef readonly Py_ssize_t flown
    cdef Planner _planner
    cdef dict _jobs
    cdef Filing _others, _pairs

    cdef void _drop(self, Filing filing, tuple box)
    cdef void _file(self, Job job, double left, double low, double right, double high)
    cdef bytes _receipt(self, double left, double low, double right, double high, double mark)
    @cython.locals(job=Job)
    cpdef Job section(self, Py_ssize_t number)
    @cython.locals(job=Job, other=Surface, source=Surface, dest=Surface)
    cpdef Job neighbors(self, Surface surface, bint is_source)
    @cython.locals(job=Job)
    cpdef Job pair(self, Surface source, Surface dest)
    cdef Py_ssize_t _work(self) except? -1
    cpdef bytes plan_receipt(self, Surface source)
    @cython.locals(plan=Plan, dest=Surface)
    cpdef Plan plan(self, Surface source)
    cdef void _bound(self, Plan plan, LinkTester tester)
    @cython.locals(dest=Surface, is_wider=bint)
    cpdef Py_ssize_t do_part(self, Plan plan, Py_ssize_t part) except? -1
    cpdef list links_from(self, Surface source)


cdef object _key(first, second)
