cimport cython

from aggro.crowd.member cimport Member
from aggro.crowd.neighbors cimport Neighbors
from aggro.crowd.prefetch cimport prefetch_bodies
from aggro.geometry.numeric cimport sqrt
from aggro.geometry.trig cimport cos, sin

cdef Py_ssize_t _PASSES, _STEADY_STEPS
cdef double _GOLDEN_ANGLE, _LOOKOUT, _RIGHT_OF_WAY, _SLOP, _VEER
cdef double _PATIENCE, _LEADER_PATIENCE, _QUEUE_PATIENCE, _SQUEEZE


@cython.final
cdef class Contact:
    cdef double x, y, radius, veer


@cython.final
cdef class Separation:
    cdef Neighbors _neighbors
    cdef list _contacts
    cdef Py_ssize_t _size
    cdef double _widest, _depth
    cdef bint _queued

    @cython.locals(me=Member)
    cpdef void apply(self, list members, double widest)
    @cython.locals(other=Member, number=Py_ssize_t, hindered=bint)
    cdef void _place(self, list members, Member me, Py_ssize_t index)
    @cython.locals(leads=bint, allied=bint, veer=double)
    cdef inline void _meet(self, Member me, Member other)
    @cython.locals(contact=Contact)
    cdef inline bint _add_contact(self, Member other, double distance, double room, bint shared, double veer) except -1
    @cython.locals(contact=Contact, turn=Py_ssize_t, number=Py_ssize_t)
    cdef bint _keep_clear(self, Member me) except? -1
    cdef void _bear_with(self, Member me, double stride)


cdef double _squeezed(double overdue) except? -1
cdef void _steady(Member me, bint hindered)
cdef void _stay(Member me)
cdef void _fan_out(Member me, Py_ssize_t number)
