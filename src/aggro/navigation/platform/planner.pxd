cimport cython

from aggro.base.numeric cimport ceil
from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.mover cimport Mover
from aggro.bodies.side.stride cimport JumpArc
from aggro.bodies.side.surface cimport Link, Surface
from aggro.navigation.platform.flights cimport Flights
from aggro.navigation.platform.link_tester cimport LinkTester
from aggro.navigation.platform.moves cimport Moves
from aggro.navigation.platform.ranges cimport Ranges

cdef Py_ssize_t LONGEST_FLIGHT


@cython.final
cdef class Planner:
    cdef readonly Mover mover
    cdef readonly JumpArc highest, falling
    cdef readonly list jumps
    cdef readonly Flights flights
    cdef readonly Moves moves
    cdef readonly Ranges ranges
    cdef Ground _ground

    cpdef LinkTester tester(self, Surface source, Surface only)
    @cython.locals(arc=JumpArc)
    cpdef Link from_here(self, Link link, double start)
    cpdef bint lands_safely(self, Mover body) except? -1
    cpdef list trace(self, Link link)
