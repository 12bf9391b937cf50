cimport cython

from aggro.crowd.crowd_body cimport CrowdBody
from aggro.crowd.neighbors cimport Neighbors
from aggro.crowd.prefetch cimport prefetch_bodies
from aggro.base.numeric cimport sqrt
from aggro.base.trig cimport cos, sin

cdef Py_ssize_t _PASSES, _STEADY_STEPS
cdef double _GOLDEN_ANGLE, _LOOKOUT, _RIGHT_OF_WAY, _SLOP, _VEER
cdef double _PATIENCE, _LEADER_PATIENCE, _QUEUE_PATIENCE, _SQUEEZE


@cython.final
cdef class Obstacle:
    cdef double x, y, radius, veer


@cython.final
cdef class Separation:
    cdef Neighbors _neighbors
    cdef list _contacts
    cdef Py_ssize_t _size
    cdef double _widest, _depth
    cdef bint _queued

    @cython.locals(me=CrowdBody)
    cpdef void apply(self, list members, double widest)
    @cython.locals(other=CrowdBody, number=Py_ssize_t, hindered=bint)
    cdef void _place(self, list members, CrowdBody me, Py_ssize_t index)
    @cython.locals(leads=bint, allied=bint, veer=double)
    cdef inline void _meet(self, CrowdBody me, CrowdBody other)
    @cython.locals(contact=Obstacle)
    cdef inline bint _add_contact(self, CrowdBody other, double distance, double room, bint shared, double veer) except -1
    @cython.locals(contact=Obstacle, turn=Py_ssize_t, number=Py_ssize_t)
    cdef bint _keep_clear(self, CrowdBody me) except? -1
    cdef void _bear_with(self, CrowdBody me, double stride)


cdef double _squeezed(double overdue) except? -1
cdef void _steady(CrowdBody me, bint hindered)
cdef void _stay(CrowdBody me)
cdef void _fan_out(CrowdBody me, Py_ssize_t number)
