cimport cython

from aggro.combat.actor cimport Actor
from aggro.crowd.crowd cimport Crowd
from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.base.trig cimport atan2
from aggro.bodies.body cimport Body
from aggro.level.route_progress cimport RouteProgress
from aggro.perception.awareness cimport Awareness

cdef int ALERTED, ALWAYS, ATTACKING, FAINT, LEASHED, SUSPICIOUS, TRIGGERED, DONE, FAILED
cdef double INFINITY


cdef class Agent(Actor):
    cdef public object _kind
    cdef readonly Crowd _crowd
    cdef public Awareness _eyes
    cdef public RouteProgress _route
    cdef public Place _clue
    cdef public object _wits
    cdef public tuple _home, _anchor
    cdef public dict _params
    cdef public list _triggers
    cdef public double _speed, _chase_speed, _dt, _spare
    cdef public int _flags
    cdef public bint _away, _busy, _switched

    cpdef Place _goal(self, place)
    cpdef double _pace(self, double speed, bint hurried) except? -1
    cpdef double _bearing(self) except? -1
    cpdef bint _has_clear_shot(self) except? -1
    cpdef void _take_up_duty(self)
    cpdef void _leave_duty(self)
    @cython.locals(x=double, y=double)
    cpdef double _strayed(self) except? -1
    cpdef void _alert(self, Place origin, str cause)
    cpdef void _shut_down(self)
    cpdef void _interrupt(self)
