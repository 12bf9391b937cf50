cimport cython

from aggro.behaviors.duty_nodes cimport Pause, Pausing
from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, finish
from aggro.base.numeric cimport sqrt
from aggro.base.trig cimport cos, sin
from aggro.bodies.body cimport Body

cdef int DONE, FAILED, RUNNING, FAINT, _STANDING, _CLOSING, _BACKING, _GLANCING
cdef double INFINITY, INSTANT

cpdef int close_in(Agent me, double speed, double gap, double dt) except? -1
cpdef void back_away(Agent me, Pause plan, double speed, double dt)
cdef double _known_distance(Agent me) except? -1


cdef class Chasing(Node):
    cdef readonly double speed, within

    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class Fleeing(Pausing):
    cdef readonly double speed, distance

    cpdef void enter(self, Agent me, memory)
    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class KeepingDistance(Pausing):
    cdef readonly double speed, least, most

    cpdef void enter(self, Agent me, memory)
    @cython.locals(plan=Pause)
    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class Trail(Pause):
    cdef public object hunt
    cdef public double speed


cdef class Searching(Node):
    cdef readonly double speed, seconds, radius
    cdef readonly Py_ssize_t places
    cdef readonly bint follows_clue

    cpdef object new_memory(self)
    @cython.locals(trail=Trail)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(trail=Trail)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cdef void _set_out(self, Agent me, Trail trail)
    cdef double _walk(self, Agent me, Trail trail, double dt) except? -1
    cdef void _arrive(self, Agent me, Trail trail)
    @cython.locals(trail=Trail)
    cpdef void exit(self, Agent me, memory)


cdef class Dashing(Pausing):
    cdef readonly double speed, seconds

    @cython.locals(pause=Pause)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=Pause)
    cpdef int update(self, Agent me, memory, double dt) except? -1
