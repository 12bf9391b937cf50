cimport cython

from aggro.base.trig cimport cos, sin
from aggro.navigation.platform.follower cimport Follower
from aggro.bodies.side.mover cimport Mover
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY, STEEPEST
cdef int DROP, JUMP, ONE_WAY


@cython.final
cdef class Feelers:
    cdef readonly double across, rise
    cdef double _length

    cpdef double length(self, Mover mover) except? -1
    cpdef double cast(self, Mover mover, double side, int ray) except? -1
    cpdef double blocked_at(self, Mover mover, double side, int ray) except? -1


@cython.locals(link=Link, best=Link)
cpdef Link onto(Follower follower, Surface surface, double side, double x, double near)
@cython.locals(link=Link, best=Link)
cpdef Link off_the_end(Follower follower, Surface surface, double side)
@cython.locals(link=Link, best=Link)
cpdef Link off_the_ladder(Follower follower)
@cython.locals(onward=Link)
cdef bint _suits(Follower follower, Link link, double side) except? -1
cdef bint _is_cramped(Follower follower, Surface surface) except? -1
cdef bint _goes_straight(Link link, double side) except? -1
cdef Link _from_here(Follower follower, Link link, double side)
