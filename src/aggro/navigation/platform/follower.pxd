cimport cython

from aggro.base.numeric cimport sqrt
from aggro.navigation.platform.jumpgraph cimport JumpGraph
from aggro.bodies.side.mover cimport Mover
from aggro.navigation.platform.routing cimport JumpRoutes
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY
cdef int JOIN, JUMP, RIDE, STEP
cdef Py_ssize_t _CHANGES_A_STEP


@cython.final
cdef class Follower:
    cdef readonly JumpGraph graph
    cdef public Mover mover
    cdef public Link link
    cdef public double goal_x, goal_h, found_x, found_h, max_drop, within, side
    cdef public int took
    cdef public object boarding
    cdef public double eta, hop_rest, rest_left, spot
    cdef public bint exact, has_goal, has_way, improvises, must_return, steered, widens
    cdef public Surface _goal, _on
    cdef public object paths
    cdef public tuple wanted
    cdef public double wait_at
    cdef public Py_ssize_t waited

    cpdef void head_for(self, double x, double h, double within)
    @cython.locals(goal=Surface)
    cdef void _find(self, double x, double h)
    cpdef void forget(self)
    cpdef void follow(self, Link link)
    cpdef void lose_course(self)
    cpdef void level_changed(self)
    cpdef void set_exact(self, bint exact)
    cpdef JumpRoutes routes(self, tuple area)
    @cython.locals(link=Link)
    cpdef list exits(self, Surface surface)
    cpdef void plan_in_budget(self)
    @cython.locals(left=double, low=double, right=double, high=double)
    cdef tuple _area_with(self, Surface surface, Py_ssize_t blocks)
    cdef bint _is_hopeless(self, tuple area, Surface start, Surface goal) except? -1
    cpdef Link next_link(self, Surface surface)
    @cython.locals(goal=Surface, routes=JumpRoutes, blocks=Py_ssize_t)
    cpdef Link link_from(self, Surface surface, double at)
    @cython.locals(link=Link, best=Link)
    cdef Link _way_out(self, Surface surface, double at)
    cpdef double end(self, Surface surface) except? -1
    cpdef double brink(self, Surface surface, double side) except? -1
    cpdef void walk_along(self, double side)
    @cython.locals(link=Link, at_end=bint, is_plain=bint)
    cdef Link _onward(self, Surface surface)
    cpdef bint is_there(self, double within) except? -1
    cpdef void steer_to_safety(self)
    cpdef bint shares_platform(self, Surface surface) except -1
    cdef bint _is_adrift(self, Surface surface) except -1
    cpdef bint must_wait(self, Surface surface, Link link) except -1
    cpdef double advance(self, double speed, double dt) except? -1
    cpdef double pace_on(self, Surface surface, double speed) except? -1
    cdef double _fly(self, double dt) except? -1
    cdef bint _could_go(self, Surface surface, Surface goal, double max_drop) except? -1
