from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.bodies.body cimport Body
from aggro.bodies.side.mover cimport Mover
from aggro.bodies.side.riding cimport ride

cdef int CLIMB_DOWN, CLIMB_UP, CLINGING
cdef double INFINITY, _HAZARD_SECONDS


cdef class SideBody(Body):
    cdef public Mover mover
    cdef public double _safe_for, jump_height
    cdef public object kind
    cdef public double pace, spent

    cpdef bint begin(self) except -1
    cpdef bint follow_mover(self) except -1
    cpdef bint show_move(self, double dx, double climb) except -1
    cpdef str pose(self)
    cpdef bint note_harm(self, double dt) except -1
    cpdef list take_harm(self)
    cpdef void shove(self, double dx, double dy)
    cpdef bint carries(self, Place other) except -1
    cpdef bint is_jostled(self) except? -1
    cpdef void stay(self)
    cpdef void jostle(self, double dx, double dy)
    cpdef void set_facing(self, double dx, double dy)
    cpdef bint face(self, double dx, double dy, double dt) except -1
    cpdef bint is_facing(self, double dx, double dy) except? -1
