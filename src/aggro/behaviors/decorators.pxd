cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.composite cimport Composite, CompositeMemory
from aggro.brain.expressions cimport Term
from aggro.brain.node cimport Node, finish

cdef int DONE, FAILED, FAULTED, FINISHED, MOST_HANDOVERS, RUNNING
cdef double INSTANT


cdef class RepeatNode(Composite):
    cdef readonly Py_ssize_t times

    cpdef int step(self, Agent me, CompositeMemory memory, double dt) except? -1


cdef class CooldownNode(Composite):
    cdef readonly double seconds

    @cython.locals(typed=CompositeMemory)
    cpdef bint is_available(self, Agent me, memory) except? -1
    cpdef int step(self, Agent me, CompositeMemory memory, double dt) except? -1


cdef class ConditionNode(Composite):
    cdef readonly Term condition


cdef class WhenNode(ConditionNode):
    cpdef bint is_available(self, Agent me, memory) except? -1
    cpdef int step(self, Agent me, CompositeMemory memory, double dt) except? -1
    cpdef void exit(self, Agent me, memory)


cdef class UntilNode(ConditionNode):
    cpdef int step(self, Agent me, CompositeMemory memory, double dt) except? -1
