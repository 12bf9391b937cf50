cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, Progress

cdef int RUNNING


@cython.final
cdef class CompositeMemory(Progress):
    cdef public list children, running, passed
    cdef public Py_ssize_t index, count
    cdef public double ready_at


cdef class Composite(Node):
    cdef readonly list nodes

    cpdef object new_memory(self)
    @cython.locals(typed=CompositeMemory)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(typed=CompositeMemory)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cpdef int step(self, Agent me, CompositeMemory memory, double dt) except? -1
    @cython.locals(node=Node)
    cpdef int run(self, Agent me, CompositeMemory memory, Py_ssize_t index, double dt) except? -1
    @cython.locals(node=Node)
    cpdef void start(self, Agent me, CompositeMemory memory, Py_ssize_t index)
    @cython.locals(node=Node)
    cpdef void drop(self, Agent me, CompositeMemory memory, Py_ssize_t index)
    @cython.locals(node=Node)
    cpdef bint can_run(self, Agent me, CompositeMemory memory, Py_ssize_t index) except? -1
    cpdef void exit(self, Agent me, memory)
    cdef void _drop_from(self, Agent me, CompositeMemory memory, Py_ssize_t index)
