cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, Progress, finish
from aggro.brain.expressions cimport Term

cdef int FAULTED, FINISHED, STEERED, DONE, FAILED, RUNNING, MOST_HANDOVERS
cdef double INSTANT


@cython.final
cdef class Branch(Progress):
    cdef public list children, running, passed
    cdef public Py_ssize_t index, count
    cdef public double ready_at


cdef class Composite(Node):
    cdef readonly list nodes

    cpdef object new_memory(self)
    @cython.locals(branch=Branch)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(branch=Branch)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cpdef int step(self, Agent me, Branch branch, double dt) except? -1
    @cython.locals(node=Node)
    cpdef int run(self, Agent me, Branch branch, Py_ssize_t index, double dt) except? -1
    @cython.locals(node=Node)
    cpdef void drop(self, Agent me, Branch branch, Py_ssize_t index)
    @cython.locals(node=Node)
    cpdef bint can_run(self, Agent me, Branch branch, Py_ssize_t index) except? -1
    cpdef void exit(self, Agent me, memory)
    cdef void _drop_from(self, Agent me, Branch branch, Py_ssize_t index)


cdef class InTurn(Composite):
    cpdef bint is_available(self, Agent me, memory) except? -1
    cpdef int step(self, Agent me, Branch branch, double dt) except? -1


cdef class Selecting(Composite):
    cpdef int step(self, Agent me, Branch branch, double dt) except? -1


cdef class Together(Composite):
    cdef readonly bint until_any

    cpdef int step(self, Agent me, Branch branch, double dt) except? -1
    cdef int _step_each(self, Agent me, Branch branch, double dt) except? -1


cdef class Drawing(Composite):
    cdef readonly tuple weights

    cpdef void enter(self, Agent me, memory)


cdef class Scoring(Composite):
    cdef readonly list scores
    cdef readonly double margin

    cpdef int step(self, Agent me, Branch branch, double dt) except? -1


cdef class Repeating(Composite):
    cdef readonly Py_ssize_t times

    cpdef int step(self, Agent me, Branch branch, double dt) except? -1


cdef class Cooling(Composite):
    cdef readonly double seconds

    @cython.locals(branch=Branch)
    cpdef bint is_available(self, Agent me, memory) except? -1
    cpdef int step(self, Agent me, Branch branch, double dt) except? -1


cdef class Conditional(Composite):
    cdef readonly Term condition


cdef class Guarded(Conditional):
    cpdef bint is_available(self, Agent me, memory) except? -1
    cpdef int step(self, Agent me, Branch branch, double dt) except? -1
    cpdef void exit(self, Agent me, memory)


cdef class Awaiting(Conditional):
    cpdef int step(self, Agent me, Branch branch, double dt) except? -1
