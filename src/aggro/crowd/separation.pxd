cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.trig cimport cos, sin
from aggro.bodies.body cimport Body
from aggro.crowd.courtesy cimport go_round, make_way, steady, step_back
from aggro.crowd.crowd_body cimport CrowdBody
from aggro.crowd.floors cimport keep_in_file
from aggro.crowd.neighbors cimport Neighbors

cdef Py_ssize_t _PASSES
cdef double _GOLDEN_ANGLE, LOOKOUT, _PINNED, _RIGHT_OF_WAY, _SLOP, _VEER
cdef double _ASKS_AFTER, _PATIENCE, _LEADER_PATIENCE, _ONCOMING_PATIENCE, _QUEUE_PATIENCE, _ROUND_PATIENCE, _SQUEEZE


@cython.final
cdef class Obstacle:
    cdef double x, y, radius, veer


@cython.final
cdef class Separation:
    cdef Neighbors neighbors
    cdef list _contacts
    cdef Py_ssize_t _size
    cdef double _depth, _stride, _x, _y
    cdef bint _queued, _is_busy, _is_obstructed
    cdef CrowdBody _asker, _blocker

    cpdef bint place(self, list members, CrowdBody me, Py_ssize_t index, Py_ssize_t begin, Py_ssize_t end) except -1
    @cython.locals(number=size_t, other=size_t, leads=bint, room=double)
    cpdef bint flow(self, Body body, size_t index) except -1
    @cython.locals(other=CrowdBody, number=Py_ssize_t)
    cdef inline bint _look_around(self, list members, CrowdBody me, Py_ssize_t begin, Py_ssize_t end) except -1
    cdef inline void _meet(self, CrowdBody me, CrowdBody other)
    cdef inline void _meet_standing(self, CrowdBody me, CrowdBody other, double distance, double room)
    @cython.locals(veer=double)
    cdef inline void _meet_stander(self, CrowdBody me, CrowdBody other, double distance, double room)
    @cython.locals(leads=bint, veer=double)
    cdef inline void _meet_walker(self, CrowdBody me, CrowdBody other, double dx, double dy, double distance, double room)
    cdef inline bint _queue(self, CrowdBody me, CrowdBody other, double dx, double dy, double room) except -1
    @cython.locals(hindered=bint, obliges=bint)
    cdef bint _stand(self, CrowdBody me) except -1
    @cython.locals(hindered=bint, circles=bint, is_next=bint, behind=double)
    cdef bint _walk(self, CrowdBody me, double stride) except -1
    @cython.locals(contact=Obstacle)
    cdef inline bint _add_contact(self, double x, double y, double distance, double room, bint shared, double veer) except -1
    @cython.locals(contact=Obstacle, turn=Py_ssize_t, number=Py_ssize_t)
    cdef bint _keep_clear(self, Body body, double radius, bint walks) except? -1
    @cython.locals(contact=Obstacle, number=Py_ssize_t, push_x=double, push_y=double, count=double, share=double)
    cdef void _share_out(self, Body body)
    @cython.locals(moved=bint, sliding=bint)
    cdef bint _bear_with(self, CrowdBody me, double stride, bint circles) except -1


@cython.locals(is_far=bint)
cdef inline bint _go_together(CrowdBody me, CrowdBody other, double alike) except -1
cdef inline bint _is_at(CrowdBody me, CrowdBody other) except -1
cdef inline bint _is_in_line(CrowdBody walker, double dx, double dy, double room) except -1
cdef inline double _squeezed(double overdue) except? -1
cdef void _fan_out(CrowdBody me, Py_ssize_t number)
cdef bint _is_over(CrowdBody me, CrowdBody other) except -1
