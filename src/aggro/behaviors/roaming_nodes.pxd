cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, Progress
from aggro.navigation.platform.feelers cimport Feelers, off_the_end, off_the_ladder, onto
from aggro.navigation.platform.navigator cimport PlatformNavigator
from aggro.bodies.side.surface cimport Link, Surface

cdef int RUNNING
cdef double INSTANT, INFINITY, _CRAMPED_SECONDS
cdef Py_ssize_t _CHANGES_A_STEP


@cython.final
cdef class Stroll(Progress):
    cdef public double walking, standing, turn_in, choice_for
    cdef public bint leaping, takes_ledges


cdef class Strolling(Node):
    cdef readonly double speed, turn_every

    cpdef object new_memory(self)
    @cython.locals(stroll=Stroll)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(stroll=Stroll, legs=PlatformNavigator)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cdef double step(self, Agent me, PlatformNavigator legs, Stroll stroll, double speed, double dt) except? -1
    cdef double leap(self, PlatformNavigator legs, Stroll stroll, double speed, double dt) except? -1
    cdef bint begin_leap(self, PlatformNavigator legs, Stroll stroll, Link link) except? -1
    @cython.locals(cramped=bint)
    cdef double turn(self, PlatformNavigator legs, Stroll stroll, double dt) except? -1
    cpdef void exit(self, Agent me, memory)


cdef class Pacing(Strolling):
    cdef readonly double wait

    cdef double step(self, Agent me, PlatformNavigator legs, Stroll stroll, double speed, double dt) except? -1


cdef class Roaming(Strolling):
    cdef readonly Feelers feelers
    cdef readonly double walk, stand, turn_chance, ledge_chance, choice_holds

    @cython.locals(stroll=Stroll)
    cpdef void enter(self, Agent me, memory)
    cdef double step(self, Agent me, PlatformNavigator legs, Stroll stroll, double speed, double dt) except? -1
    cdef double _stand(self, Agent me, PlatformNavigator legs, Stroll stroll, double dt) except? -1
    cdef double _walk_on(self, Agent me, PlatformNavigator legs, Stroll stroll, double speed, double dt) except? -1
    cdef Link _feel(self, Agent me, PlatformNavigator legs, Stroll stroll, Surface surface)
