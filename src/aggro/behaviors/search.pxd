cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.trig cimport cos, sin
from aggro.behaviors.wait cimport PauseMemory
from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, finish

cdef int DONE, FAINT, RUNNING, _GLANCING, _LOOKING, _WALKING
cdef double INFINITY, INSTANT


cdef class SearchMemory(PauseMemory):
    cdef public object plan
    cdef public double speed, z


cdef class SearchNode(Node):
    cdef readonly double speed, seconds, radius
    cdef readonly Py_ssize_t places
    cdef readonly bint follows_clue

    cpdef object new_memory(self)
    @cython.locals(search=SearchMemory)
    cpdef void enter(self, Agent me, memory)
    @cython.locals(search=SearchMemory)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cdef void _set_out(self, Agent me, SearchMemory search)
    cdef double _walk(self, Agent me, SearchMemory search, double dt) except? -1
    cdef void _arrive(self, Agent me, SearchMemory search)
    @cython.locals(search=SearchMemory)
    cpdef void exit(self, Agent me, memory)
