cimport cython

from aggro.enemy.enemy cimport Enemy
from aggro.crowd.crowd_body cimport CrowdBody
from aggro.perception.awareness cimport Candidate


@cython.final
cdef class FarPacing:
    cdef public double _far
    cdef public Py_ssize_t _period

    @cython.locals(member=CrowdBody, enemy=Enemy)
    cpdef void advance(self, list members, list targets, Py_ssize_t step, double dt)
    @cython.locals(target=Candidate)
    cdef bint _is_near(self, Enemy enemy, list targets) except? -1


cdef void _catch_up(Enemy enemy, CrowdBody member, list targets, double dt)
