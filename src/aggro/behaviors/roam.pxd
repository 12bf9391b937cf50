cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, Progress
from aggro.navigation.platform.feelers cimport Feelers
from aggro.navigation.platform.navigator cimport PlatformNavigator

cdef int RUNNING
cdef double INFINITY, INSTANT, _CRAMPED_SECONDS
cdef Py_ssize_t _CHANGES_A_STEP


@cython.final
cdef class RoamMemory(Progress):
    cdef public double walking, standing, turn_in, choice_for
    cdef public bint leaping, takes_ledges


cdef class FloorNode(Node):
    cdef readonly double speed, turn_every

    cpdef object new_memory(self)
    @cython.locals(walk=RoamMemory)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(walk=RoamMemory, navigator=PlatformNavigator)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cdef double step(self, Agent me, PlatformNavigator navigator, RoamMemory walk, double speed, double dt) except? -1
    cdef double leap(self, Agent me, PlatformNavigator navigator, RoamMemory walk, double speed, double dt) except? -1
    cdef double turn(self, Agent me, PlatformNavigator navigator, RoamMemory walk, double dt) except? -1
    cpdef void exit(self, Agent me, memory)


cdef class PaceNode(FloorNode):
    cdef readonly double wait

    cdef double step(self, Agent me, PlatformNavigator navigator, RoamMemory walk, double speed, double dt) except? -1


cdef class RoamNode(FloorNode):
    cdef readonly Feelers feelers
    cdef readonly double walk, stand, turn_chance, ledge_chance, choice_holds

    @cython.locals(walk=RoamMemory)
    cpdef void enter(self, Agent me, memory)
    cdef double step(self, Agent me, PlatformNavigator navigator, RoamMemory walk, double speed, double dt) except? -1
    cdef double _stand(self, Agent me, PlatformNavigator navigator, RoamMemory walk, double dt) except? -1
    cdef double _walk_on(self, Agent me, PlatformNavigator navigator, RoamMemory walk, double speed, double dt) except? -1
    cdef bint _jumps_ahead(self, Agent me, PlatformNavigator navigator, RoamMemory walk) except? -1
