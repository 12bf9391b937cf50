cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, Progress, finish
from aggro.base.numeric cimport sqrt
from aggro.base.trig cimport cos, sin
from aggro.bodies.body cimport Body
from aggro.level.route_progress cimport RouteProgress

cdef int HAS_ROUTE, LEASHED, DONE, FAILED, RUNNING, MOST_HANDOVERS
cdef double INSTANT


cdef class Pause(Progress):
    cdef public double seconds, x, y

    cpdef void begin(self, Agent me, double seconds)
    cpdef double spend(self, double dt) except? -1
    cpdef void look_around(self, Agent me, double degrees, double period, double dt)


cdef class Pausing(Node):
    cpdef object new_memory(self)


cdef class Waiting(Pausing):
    cdef readonly double seconds

    @cython.locals(pause=Pause)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=Pause)
    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class Idling(Pausing):
    cdef readonly double look, period

    @cython.locals(pause=Pause)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=Pause)
    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class Patrolling(Pausing):
    cdef readonly double speed

    @cython.locals(pause=Pause)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=Pause)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    @cython.locals(look=double)
    cdef double _wait(self, Agent me, Pause pause, RouteProgress route, double dt) except? -1
    cpdef void exit(self, Agent me, memory)


cdef class Wandering(Pausing):
    cdef readonly double speed, radius, shortest, longest

    @cython.locals(pause=Pause)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=Pause)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    @cython.locals(dx=double, dy=double)
    cdef void _pick_goal(self, Agent me, Pause pause, double radius, double speed)
    cpdef void exit(self, Agent me, memory)


cdef class Returning(Node):
    cdef readonly double speed

    @cython.locals(progress=Progress)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(progress=Progress)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    @cython.locals(x=double, y=double)
    cdef int _face_front(self, Agent me, double dt) except? -1


cdef class Going(Node):
    cdef readonly object point
    cdef readonly double speed, within

    cpdef void enter(self, Agent me, memory)
    cpdef int update(self, Agent me, memory, double dt) except? -1
