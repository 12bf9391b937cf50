cimport cython

from aggro.brain.agent cimport Agent
from aggro.enemy.tick cimport tick
from aggro.crowd.crowd_body cimport CrowdBody
from aggro.perception.perception cimport Candidate


@cython.final
cdef class FarPacing:
    cdef public double _far
    cdef public Py_ssize_t _period

    @cython.locals(member=CrowdBody, enemy=Agent)
    cpdef void advance(self, list members, list targets, Py_ssize_t step, double dt)
    @cython.locals(target=Candidate)
    cdef bint _is_near(self, Agent enemy, list targets) except? -1


cdef void _catch_up(Agent enemy, CrowdBody member, list targets, double dt)
