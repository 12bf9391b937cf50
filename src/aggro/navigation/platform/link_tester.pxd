cimport cython

from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.mover cimport Mover
from aggro.bodies.side.stride cimport JumpArc
from aggro.bodies.side.surface cimport Link, Surface
from aggro.navigation.platform.flights cimport Flights

cdef int JOIN, JUMP, STEP, WALL
cdef Py_ssize_t LONGEST_FLIGHT
cdef double _STEP_COST, FLIGHT_COST, _RISK_COST, _DARING_COST, _TIGHT_COST


@cython.final
cdef class LinkTester:
    cdef readonly Mover mover
    cdef readonly Ground ground
    cdef readonly Surface source
    cdef readonly list jumps, links
    cdef readonly double left, lowest, right
    cdef readonly bint persists
    cdef Flights _flights
    cdef Surface _only
    cdef Link _draft
    cdef double _spacing

    cpdef bint wants(self, Surface dest) except? -1
    @cython.locals(link=Link)
    cpdef bint has(self, Surface dest, double start) except? -1
    @cython.locals(count=Py_ssize_t, number=Py_ssize_t)
    cpdef list samples(self, double low, double high)
    cpdef void step(self, double start, Surface dest, double end)
    cpdef void begin(self, int kind, double start, JumpArc arc)
    @cython.locals(tight=bint, is_timed=bint)
    cpdef bint fly(self, Surface wanted, double aim, Py_ssize_t switch, double then, double pace) except? -1
    cdef bint _fly_out(self, double lowest) except? -1
    cdef double _run_up(self, Link draft) except? -1
    cdef bint _is_tight(self, Surface surface, double at) except? -1
    cdef void _keep(self, Surface dest, double end, bint tight)
    @cython.locals(link=Link)
    cpdef bint reaches(self, Surface dest) except? -1


@cython.locals(following=Surface, joins=bint)
cpdef Link step_onward(Ground ground, Surface floor, double side)
@cython.locals(link=Link)
cdef Link _step(Surface source, double start, Surface dest, double end)
