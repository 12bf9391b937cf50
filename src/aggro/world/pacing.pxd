cimport cython

from aggro.brain.agent cimport Agent
from aggro.enemy.tick cimport tick
from aggro.crowd.crowd_body cimport CrowdBody
from aggro.perception.perception cimport Candidate


@cython.final
cdef class FarPacing:
    cdef public double _far
    cdef public Py_ssize_t _period

    @cython.locals(enemy=Agent)
    cpdef void wake_the_far(self, list enemies, list targets)
    @cython.locals(is_near=bint)
    cpdef bint takes_over(self, Agent enemy, list targets, Py_ssize_t step, double dt) except -1
    @cython.locals(target=Candidate)
    cdef bint _is_near(self, Agent enemy, list targets) except? -1
