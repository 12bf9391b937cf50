cimport cython

from aggro.brain.enemy cimport Enemy
from aggro.crowd.member cimport Member
from aggro.senses.awareness cimport Candidate


@cython.final
cdef class Pacing:
    cdef public double _far
    cdef public Py_ssize_t _period

    @cython.locals(member=Member, enemy=Enemy)
    cpdef void advance(self, list members, list targets, Py_ssize_t step, double dt)
    @cython.locals(target=Candidate)
    cdef bint _is_near(self, Enemy enemy, list targets) except? -1


cdef void _catch_up(Enemy enemy, Member member, list targets, double dt)
