cimport cython

from aggro.bodies.body cimport Body
from aggro.base.numeric cimport sqrt
from aggro.base.trig cimport cos, sin
from aggro.behaviors.wait cimport PauseMemory, PauseNode
from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, finish

cdef int DONE, FAILED, RUNNING, _BACKING, _CLOSING, _STANDING


cdef class FleeNode(PauseNode):
    cdef readonly double speed, distance

    cpdef void enter(self, Agent me, memory)
    cpdef int update(self, Agent me, memory, double dt) except? -1


cdef class KeepDistanceNode(PauseNode):
    cdef readonly double speed, least, most

    cpdef void enter(self, Agent me, memory)
    @cython.locals(plan=PauseMemory)
    cpdef int update(self, Agent me, memory, double dt) except? -1


cpdef void back_away(Agent me, PauseMemory plan, double far_enough, double speed, double dt)
@cython.locals(x=double, y=double)
cdef void _pick_way(Agent me, PauseMemory plan, double far_enough, double speed, bint is_new)
cdef void _pick_best_stride(Agent me, PauseMemory plan, double stride)
cdef double _run(Body body, double x, double y, double most) except? -1
cdef double _known_distance(Agent me) except? -1
