cimport cython

from aggro.base.trig cimport cos, sin
from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, Progress, finish

cdef int DONE, RUNNING
cdef double INSTANT


cdef class PauseMemory(Progress):
    cdef public double seconds, x, y

    cpdef void begin(self, Agent me, double seconds)
    cpdef double spend(self, double dt) except? -1
    cpdef void look_around(self, Agent me, double degrees, double period, double dt)


cdef class PauseNode(Node):
    cpdef object new_memory(self)


cdef class WaitNode(PauseNode):
    cdef readonly double seconds

    @cython.locals(pause=PauseMemory)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=PauseMemory)
    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class IdleNode(PauseNode):
    cdef readonly double look, period

    @cython.locals(pause=PauseMemory)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=PauseMemory)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cpdef double coast(self, Agent me, memory) except? -1
