cimport cython

from aggro.geometry.numeric cimport sqrt
from aggro.level.paths cimport Pathfinder
from aggro.motion.body cimport Body
from aggro.motion.gait cimport Gait

cdef int DONE, FAILED, RUNNING
cdef double _RETRY_SECONDS


cdef class TopDownBody(Body):
    cdef public list corners
    cdef public bint straight_on, has_way
    cdef public double _goal_x, _goal_y, _age, _slack

    cpdef void settle(self)
    cpdef void stop(self)
    cpdef int go_to(self, double x, double y, double z, double speed, double dt, double within) except? -1
    @cython.locals(corner_x=double, corner_y=double)
    cdef int _turn_corners(self, double x, double y, double z, double speed, double dt) except? -1
    cdef double _height_at(self, double corner_x, double corner_y, double x, double y, double z) except? -1
    cdef void _plan(self, double x, double y, double speed, double within)
    cdef void _search(self, double x, double y)
    cdef tuple _room_near(self, double x, double y)


cdef double _length(double dx, double dy) except? -1
