cimport cython

from aggro.base.numeric cimport sqrt
from aggro.behaviors.wait cimport PauseMemory, PauseNode
from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, finish

cdef int DONE, DOUBTS, FAILED, RUNNING
cdef double INSTANT, _DOUBT_SECONDS, _OVERLAP, _SLOW_FRAME, _SOLID_SECONDS, _WAKEFUL_SECONDS


cdef class ChaseNode(Node):
    cdef readonly double speed, within

    cpdef int update(self, Agent me, memory, double dt) except? -1
    cpdef double coast(self, Agent me, memory) except? -1


cdef inline double _overlap(Agent me) except? -1
cpdef int close_in(Agent me, double speed, double gap, double dt) except? -1
cpdef double coming_gap(Agent me) except? -1


cdef class DashNode(PauseNode):
    cdef readonly double speed, seconds

    @cython.locals(pause=PauseMemory)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=PauseMemory)
    cpdef int update(self, Agent me, memory, double dt) except? -1
