cimport cython

from aggro.navigation.platform.jumpgraph cimport JumpGraph
from aggro.bodies.side.mover cimport Mover
from aggro.navigation.platform.routing cimport JumpRoutes
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY
cdef int JOIN, RIDE, STEP


cdef class Wayfinder:
    cdef readonly JumpGraph graph
    cdef public Mover mover
    cdef public Link link
    cdef public double goal_x, goal_h, found_x, found_h, max_drop, within, side
    cdef public bint exact, has_goal, has_way, improvises, must_return, steered, widens
    cdef public Surface _goal, _on
    cdef public object paths
    cdef public tuple wanted, shut
    cdef public double eta, wait_at
    cdef public Py_ssize_t waited

    cpdef bint head_for(self, double x, double h, double within) except -1
    @cython.locals(goal=Surface)
    cdef void _find(self, double x, double h)
    cpdef void forget(self)
    cpdef void walk_along(self, double side)
    cpdef void follow(self, Link link)
    cpdef void lose_course(self)
    cpdef void level_changed(self)
    cpdef void set_exact(self, bint exact)
    cpdef JumpRoutes routes(self, tuple area)
    @cython.locals(link=Link)
    cpdef list exits(self, Surface surface)
    cpdef Link next_link(self, Surface surface)
    cpdef void plan_in_budget(self)
    @cython.locals(goal=Surface, routes=JumpRoutes, blocks=Py_ssize_t)
    cpdef Link link_from(self, Surface surface, double at)
    @cython.locals(left=double, low=double, right=double, high=double)
    cdef tuple _area_with(self, Surface surface, Py_ssize_t blocks)
    cdef bint _is_hopeless(self, tuple area, Surface start, Surface goal) except? -1
    cpdef bint shares_platform(self, Surface surface) except -1
    @cython.locals(link=Link, at_end=bint, is_plain=bint)
    cdef Link _onward(self, Surface surface)
    @cython.locals(link=Link, best=Link)
    cdef Link _way_out(self, Surface surface, double at)
    cdef bint _could_go(self, Surface surface, Surface goal, double max_drop, tuple shut) except? -1
