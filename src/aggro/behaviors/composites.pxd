cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.composite cimport Composite, CompositeMemory
from aggro.brain.node cimport Node, finish

cdef int DONE, FAILED, RUNNING, STEERED
cdef double INFINITY


cdef class SequenceNode(Composite):
    cpdef bint is_available(self, Agent me, memory) except? -1
    cpdef int step(self, Agent me, CompositeMemory memory, double dt) except? -1


cdef class SelectorNode(Composite):
    cpdef int step(self, Agent me, CompositeMemory memory, double dt) except? -1


cdef class ParallelNode(Composite):
    cdef readonly bint until_any
    cdef readonly list touches

    cpdef int step(self, Agent me, CompositeMemory memory, double dt) except? -1
    cdef int _step_each(self, Agent me, CompositeMemory memory, double dt) except? -1
    @cython.locals(typed=CompositeMemory, node=Node, index=Py_ssize_t, margin=double)
    cpdef double coast(self, Agent me, memory) except? -1
    cdef int _end(self, Agent me, CompositeMemory memory, int index, int status, double dt) except? -1


cdef class WeightedRandomNode(Composite):
    cdef readonly tuple weights

    cpdef void enter(self, Agent me, memory)


cdef class HighestScoreNode(Composite):
    cdef readonly list scores
    cdef readonly double margin

    cpdef int step(self, Agent me, CompositeMemory memory, double dt) except? -1
