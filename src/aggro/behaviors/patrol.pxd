cimport cython

from aggro.behaviors.wait cimport PauseMemory, PauseNode
from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, Progress, finish
from aggro.level.route_progress cimport RouteProgress

cdef int DONE, FAILED, HAS_ROUTE, LEASHED, MOST_HANDOVERS, RUNNING
cdef int _MOST_MISSES, _PACING
cdef double INFINITY, _PACING_SECONDS


cdef class PatrolNode(PauseNode):
    cdef readonly double speed

    @cython.locals(pause=PauseMemory)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(pause=PauseMemory)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    @cython.locals(pause=PauseMemory)
    cpdef double coast(self, Agent me, memory) except? -1
    cdef bint _paces(self, Agent me, PauseMemory pause, RouteProgress route, double speed, double dt) except -1
    @cython.locals(look=double)
    cdef double _wait(self, Agent me, PauseMemory pause, RouteProgress route, double dt) except? -1
    cpdef void exit(self, Agent me, memory)


cdef class ReturnNode(Node):
    cdef readonly double speed

    @cython.locals(progress=Progress)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(progress=Progress)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    @cython.locals(progress=Progress)
    cpdef double coast(self, Agent me, memory) except? -1
    @cython.locals(x=double, y=double)
    cdef int _face_front(self, Agent me, double dt) except? -1


cdef class GoToNode(Node):
    cdef readonly object point
    cdef readonly double speed, within

    cpdef void enter(self, Agent me, memory)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cpdef double coast(self, Agent me, memory) except? -1


@cython.locals(may_coast=bint)
cdef double _coast_to(Agent me, double x, double y, double z, double speed, double within) except? -1
