cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.trig cimport cos, sin
from aggro.behaviors.wait cimport PauseMemory, PauseNode
from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node

cdef int RUNNING
cdef double INSTANT


cdef class WanderNode(PauseNode):
    cdef readonly double speed, radius, shortest, longest

    @cython.locals(pause=PauseMemory)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=PauseMemory)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    @cython.locals(dx=double, dy=double)
    cdef void _pick_goal(self, Agent me, PauseMemory pause, double radius, double speed)
    cpdef void exit(self, Agent me, memory)
