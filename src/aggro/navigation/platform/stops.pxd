cimport cython

from aggro.base.numeric cimport sqrt
from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY, _USUAL_SPEED, _HEADROOM_TILES
cdef int JUMP, RIDE, STEP


@cython.locals(each=Surface, x=double, h=double)
cpdef list stops_at(Ground ground, int platform, tuple place)
@cython.locals(deck=Surface, highest=Surface)
cpdef Surface stop_under(Ground ground, double x, double middle, Surface floor)
@cython.locals(stop=Surface, best=Surface, x=double, h=double)
cpdef Surface nearest_stop(Ground ground, int platform, tuple place, double offset)
@cython.locals(x=double, h=double, half=double)
cpdef bint is_best_placed(Ground ground, Surface stop, Surface other) except -1
cdef bint _is_at(Ground ground, Surface stop, double x, double h) except -1
@cython.locals(dest=Surface, to_x=double, to_h=double, is_clear=bint)
cpdef list rides_from(Ground ground, Surface stop)
cdef bint _sets_down(Ground ground, double x, double h, double dh) except -1
cpdef list steps_across(Ground ground, Surface source, Surface dest)
@cython.locals(ax=double, ay=double, bx=double, by=double)
cpdef double wait_for(Ground ground, Surface source, Surface dest) except? -1
cpdef bint is_too_high(Ground ground, Link link, double peak, double h, int doubts) except -1
@cython.locals(x0=double, x1=double, bottom=double, top=double, is_across=bint, is_joined=bint)
cpdef int platform_across(Ground ground, Link link, double apex) except -2
cdef double _usual_speed(Ground ground) except? -1
