cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.tuples cimport new_tuple
from aggro.behaviors.chase cimport close_in, coming_gap
from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Node, finish
from aggro.combat.aim cimport intercept_time
from aggro.combat.swing cimport Swing, Weapon

cdef int ATTACKING, DONE, FAILED, RUNNING, STEERED, _WALL
cdef double INSTANT


cdef class AttackNode(Node):
    cdef readonly Weapon weapon
    cdef readonly double speed
    cdef readonly bint follows

    cpdef object new_memory(self)
    cpdef bint is_available(self, Agent me, memory) except? -1
    @cython.locals(swing=Swing)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cdef double _speed(self, Agent me) except? -1
    cpdef bint is_obstructed(self, Agent me) except -1
    cpdef bint is_ready(self, Agent me, Swing swing) except -1
    cdef bint _must_keep_up(self, Agent me, Swing swing) except? -1
    cdef int _follow_through(self, Agent me, Swing swing, double dt) except? -1
    cdef bint _can_start(self, Agent me) except? -1
    cdef void _start(self, Agent me, Swing swing, double moment)
    cpdef void land(self, Agent me)
    @cython.locals(swing=Swing)
    cpdef void exit(self, Agent me, memory)


cdef class MeleeNode(AttackNode):
    cdef readonly double knockback, stun

    cpdef void land(self, Agent me)


cdef class RangedNode(AttackNode):
    cdef readonly double bullet_speed
    cdef readonly bint lead
    cdef readonly object bullet

    cpdef void land(self, Agent me)


cdef bint _is_walled_off(Agent me) except? -1
