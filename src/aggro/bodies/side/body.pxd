cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.bodies.body cimport Body
from aggro.navigation.platform.follower cimport Follower
from aggro.bodies.side.mover cimport Mover
from aggro.navigation.platform.pilot cimport Pilot
from aggro.bodies.side.surface cimport Link

cdef int CLIMB_DOWN, CLIMB_UP, DROP_DOWN, HOLD_JUMP, PRESS_JUMP, DONE, FAILED, RUNNING, DROP, JUMP
cdef double INFINITY, _HAZARD_SECONDS


cdef class SideBody(Body):
    cdef public Follower follower
    cdef public Mover mover
    cdef public Pilot pilot
    cdef public double _pace, _spent, _safe_for
    cdef public bint _separates
    cdef public object _kind, _graphs

    cpdef void settle(self)
    cdef void _take_place(self)
    cpdef void _catch_up(self)
    cpdef void put(self, Place at, bint sized, double dt)
    cpdef bint begin(self) except -1
    cpdef bint finish(self, double dt) except -1
    cdef void _steer_game(self, Pilot pilot, double dt)
    @cython.locals(climbs=bint)
    cdef double _advance(self, double speed, double dt) except? -1
    cdef void _show_move(self, double dx, double climb)
    cpdef str pose(self)
    cpdef list take_harm(self)
    cpdef void shove(self, double dx, double dy)
    cdef void _be_thrown(self, double dt)
    cpdef bint is_jostled(self) except? -1
    cpdef void jostle(self, double dx, double dy)
    cpdef void set_facing(self, double dx, double dy)
    cpdef bint face(self, double dx, double dy, double dt) except -1
    cpdef bint is_facing(self, double dx, double dy) except? -1
    cpdef void move(self, double dx, double dy, double speed, double dt)
    cpdef void take(self, Link link)
    cpdef int go_to(self, double x, double y, double z, double speed, double dt, double within) except? -1
    cpdef int proceed(self, double speed, double dt) except? -1
    cpdef void stop(self)
    cpdef str hindrance(self)
