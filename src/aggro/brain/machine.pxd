cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, Progress, finish
from aggro.brain.expressions cimport Term
from aggro.base.tuples cimport new_tuple

cdef int ALERTED, FAULTED, FINISHED, GAP, FAILED, RUNNING, MOST_HANDOVERS
cdef double INFINITY, INSTANT


@cython.final
cdef class Transition:
    cdef readonly Py_ssize_t destination
    cdef readonly Term condition
    cdef readonly int when_set, when_clear
    cdef readonly frozenset uses


@cython.final
cdef class Stage:
    cdef readonly str name
    cdef readonly Node node
    cdef readonly list transitions
    cdef readonly double after, near, far
    cdef readonly Py_ssize_t then
    cdef readonly int when_set, when_clear
    cdef readonly bint is_final


@cython.final
cdef class MachineMemory(Progress):
    cdef public list children
    cdef public object child
    cdef public int index, came_by
    cdef public bint running


cdef class Machine(Node):
    cdef readonly list stages, starts
    cdef readonly dict params

    cpdef object new_memory(self)
    @cython.locals(typed=MachineMemory)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(typed=MachineMemory, stage=Stage)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cpdef Py_ssize_t first_state(self, Agent me, MachineMemory memory) except -1
    @cython.locals(stage=Stage)
    cpdef double margin(self, Agent me, MachineMemory memory) except? -1
    cdef int _run(self, Agent me, MachineMemory memory, Stage stage, double dt, int restarts) except? -1
    cdef int _rest(self, Agent me, MachineMemory memory, Stage stage, double dt, int restarts) except? -1
    cdef int _finished(self, Agent me, MachineMemory memory, Stage stage, int status, int restarts) except? -1
    cdef int _time_out(self, Agent me, MachineMemory memory, Stage stage, double dt) except? -1
    @cython.locals(transition=Transition)
    cdef Transition _first_true(self, Agent me, MachineMemory memory, list transitions)
    cdef bint _take(self, Agent me, MachineMemory memory, Stage stage, Transition transition) except? -1
    @cython.locals(following=Stage)
    cdef void _switch(self, Agent me, MachineMemory memory, Stage stage, Py_ssize_t index, Py_ssize_t way)
    @cython.locals(stage=Stage)
    cdef void _begin(self, Agent me, MachineMemory memory, Py_ssize_t index)
    cdef void _start_behavior(self, Agent me, MachineMemory memory, Stage stage)
    @cython.locals(typed=MachineMemory, stage=Stage)
    cpdef void exit(self, Agent me, memory)
