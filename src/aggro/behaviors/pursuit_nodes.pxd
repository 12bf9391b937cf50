cimport cython

from aggro.behaviors.duty_nodes cimport Pause, Pausing
from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, finish
from aggro.geometry.numeric cimport sqrt
from aggro.geometry.trig cimport cos, sin
from aggro.motion.body cimport Body

cdef int DONE, FAILED, RUNNING, _STANDING, _CLOSING, _BACKING
cdef double INFINITY, INSTANT

cpdef int close_in(Agent me, double speed, double gap, double dt) except? -1
cpdef void back_away(Agent me, Pause plan, double speed, double dt)
cdef double _known_distance(Agent me) except? -1


cdef class Chasing(Node):
    cdef double speed, within

    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class Fleeing(Pausing):
    cdef double speed, distance

    cpdef void enter(self, Agent me, memory)
    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class KeepingDistance(Pausing):
    cdef double speed, least, most

    cpdef void enter(self, Agent me, memory)
    @cython.locals(plan=Pause)
    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class Searching(Pausing):
    cdef double speed, seconds
    cdef bint follows_clue

    @cython.locals(pause=Pause)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=Pause)
    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class Dashing(Pausing):
    cdef double speed, seconds

    @cython.locals(pause=Pause)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=Pause)
    cpdef int update(self, Agent me, memory, double dt) except? -1
