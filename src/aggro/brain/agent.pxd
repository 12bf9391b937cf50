cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place, place_of
from aggro.base.trig cimport atan2
from aggro.brain.mind cimport Mind
from aggro.combat.fighter cimport Fighter, Handle, fighter_of
from aggro.crowd.crowd cimport Crowd
from aggro.crowd.crowd_body cimport CrowdBody
from aggro.level.route_progress cimport RouteProgress
from aggro.navigation.navigator cimport Navigator
from aggro.perception.perception cimport Perception

cdef int ALWAYS, ATTACKING, LEASHED
cdef double INFINITY


cdef class Agent(Fighter):
    cdef public Navigator navigator
    cdef public Perception perception
    cdef public Mind mind
    cdef public RouteProgress route
    cdef public CrowdBody crowd_body
    cdef public object membership, door
    cdef public double speed, chase_speed, speed_scale, leash, frame
    cdef public int flags, becomings
    cdef public bint away, has_own_size, has_moved
    cdef readonly Crowd crowd
    cdef public double max_dt, carry_x, carry_y, offset_x, offset_y, opens_at
    cdef public object shown, kind, leader
    cdef public tuple home, anchor

    @cython.locals(elapsed=double, looked=double, coasted=double, _=int)
    cpdef bint catch_up(self) except -1
    cpdef bint look_back(self) except -1
    cpdef void put(self, at)
    cpdef Place locate(self, thing, str name)
    cpdef Place goal(self, thing)
    cpdef CrowdBody in_crowd(self)
    cpdef bint takes_turns(self) except -1
    cpdef bint can_be_moved(self) except -1
    cpdef double usual_pace(self, double speed, bint hurried) except? -1
    cpdef double pace(self, double speed, bint hurried) except? -1
    cpdef double bearing(self) except? -1
    cpdef bint has_clear_shot(self) except? -1
    cpdef void take_post(self)
    cpdef void leave_post(self)
    @cython.locals(x=double, y=double)
    cpdef double strayed(self) except? -1
    cpdef void alert(self, Place origin, str cause)
    cpdef void interrupt(self)
    cpdef void shut_down(self)


@cython.locals(agent=Agent)
cpdef Agent agent_of(Handle enemy)
