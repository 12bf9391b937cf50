cimport cython

from aggro.base.numeric cimport ceil
from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.stride cimport JumpArc
from aggro.bodies.side.surface cimport Link, Span, Surface
from aggro.navigation.platform.link_tester cimport LinkTester, step_onward
from aggro.navigation.platform.ranges cimport Ranges

cdef int DROP, FALL, JUMP, LEDGE, WALL
cdef Py_ssize_t LONGEST_FLIGHT
cdef double _EASY_SHARE, _SPEED_MARGIN


@cython.final
cdef class Moves:
    cdef Ground _ground
    cdef Ranges _ranges
    cdef double _air, _per_tick

    @cython.locals(side=double)
    cpdef void try_ends_and_drops(self, LinkTester tester)
    cdef void _step_on(self, LinkTester tester, double side)
    @cython.locals(x=double, low=double, high=double)
    cdef void _drop_straight(self, LinkTester tester, Surface dest)
    @cython.locals(ride=Link)
    cpdef void link_alone(self, LinkTester tester, Surface dest)
    cdef bint _needs_flight(self, LinkTester tester, Surface dest) except? -1
    @cython.locals(arc=JumpArc, side=double)
    cpdef void link(self, LinkTester tester, Surface dest)
    @cython.locals(ladder=Surface, floor=Surface)
    cdef bint _step_across(self, LinkTester tester, Surface dest) except? -1
    @cython.locals(arc=JumpArc)
    cdef void _link_ladder(self, LinkTester tester, Surface dest)
    cdef bint _try_direct(self, LinkTester tester, Surface dest, int kind, JumpArc arc, double start, double aim) except? -1
    cdef bint _fly_at(self, LinkTester tester, Surface dest, double aim) except? -1
    @cython.locals(arc=JumpArc, x=double, low=double, high=double)
    cdef void _jump_through(self, LinkTester tester, Surface dest)
    cdef void _drop_through(self, LinkTester tester, Surface dest)
    cdef bint _fall_to(self, LinkTester tester, Surface dest, double side) except? -1
    @cython.locals(span=Span, in_range=bint)
    cdef bint _jump_to(self, LinkTester tester, Surface dest, double side, JumpArc arc) except? -1
    cdef bint _try_jumps(self, LinkTester tester, Surface dest, double side, JumpArc arc, double lip, double land, double close) except? -1
    cdef bint _go_round(self, LinkTester tester, Surface dest, double side, JumpArc arc, double lip, double land, double start) except? -1
    cdef void _jump_from_edge(self, LinkTester tester, Surface dest, double side, JumpArc arc, double lip, double land, double brink)
    cpdef bint jump_steadily(self, LinkTester tester, Surface dest, JumpArc arc, double start, double land) except? -1


cdef bint _may_fall(Surface source, double side) except -1
