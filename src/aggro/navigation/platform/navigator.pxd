cimport cython

from aggro.base.place cimport Place
from aggro.bodies.side.body cimport SideBody
from aggro.bodies.side.surface cimport Link
from aggro.navigation.navigator cimport Navigator
from aggro.navigation.platform.feelers cimport Feelers, off_the_end, off_the_ladder, onto
from aggro.navigation.platform.follower cimport Follower
from aggro.navigation.platform.pilot cimport Pilot

cdef int DROP_DOWN, HOLD_JUMP, PRESS_JUMP, DONE, FAILED, RUNNING, DROP, JUMP


cdef class PlatformNavigator(Navigator):
    cdef readonly SideBody side_body
    cdef public Follower follower
    cdef public Pilot pilot
    cdef public object rail
    cdef object _graphs

    cpdef void settle(self)
    cpdef void catch_up(self)
    cpdef bint observe(self, Place at, bint sized, double dt) except -1
    cpdef bint finish(self, double dt) except -1
    cdef void _steer_game(self, Pilot pilot, double dt)
    @cython.locals(climbs=bint)
    cdef double _advance(self, double speed, double dt) except? -1
    cdef void _be_thrown(self, double dt)
    cpdef void move(self, double dx, double dy, double speed, double dt)
    cpdef int go_to(self, double x, double y, double z, double speed, double dt, double within) except? -1
    cpdef int proceed(self, double speed, double dt) except? -1
    cpdef void charge(self, double dx, double dy, double speed, double dt)
    cpdef void stop(self)
    cpdef object on_floors(self)
    cpdef bint is_on_safe_footing(self) except -1
    cpdef bint is_on_ladder(self) except -1
    cpdef bint is_cramped(self) except -1
    cpdef double feel(self, Feelers feelers, int ray) except? -1
    cpdef bint jump_onto(self, Feelers feelers, double ahead) except -1
    cpdef bint leave_floor(self) except -1
    cpdef bint leave_ladder(self) except -1
    cdef bint _take(self, Link link) except -1
