cimport cython

from aggro.navigation.platform.jumpgraph cimport JumpGraph
from aggro.bodies.side.mover cimport Mover
from aggro.navigation.platform.link_tester cimport step_onward
from aggro.navigation.platform.routing cimport Router
from aggro.bodies.side.surface cimport Link, Surface

cdef double INFINITY, _SHORT_WALK
cdef int NO, RIDE, UNKNOWN, YES
cdef Py_ssize_t _PATIENCE, _OVERDRAFT, _DEADLINE, _LATE_OVERDRAFT, _SETBACK_OVERDRAFT, _MOST_OVERDRAFT, _CHECKING_WORK, _LEAST_LEFT, _KEPT_BACK, _ERRAND_WORK


cdef class Wayfinder:
    cdef readonly JumpGraph graph
    cdef public Mover mover
    cdef public Link link
    cdef public double goal_x, goal_h, found_x, found_h, max_drop, within, side
    cdef public bint exact, has_goal, has_way, improvises, lacks_exits, must_return, steered, widens
    cdef public Surface _goal, _on
    cdef public object paths
    cdef bint _pays
    cdef public tuple wanted, shut
    cdef public double eta, wait_at
    cdef public Py_ssize_t setbacks, waited

    cpdef bint head_for(self, double x, double h, double within) except -1
    @cython.locals(goal=Surface)
    cdef void _find(self, double x, double h)
    cdef Surface _surface_at(self, double x, double h)
    cpdef void forget(self)
    cpdef void walk_along(self, double side)
    cpdef void follow(self, Link link)
    cpdef void lose_course(self)
    cpdef void level_changed(self)
    cdef bint _lands_safely(self) except -1
    cpdef void set_exact(self, bint exact)
    @cython.locals(left=Py_ssize_t)
    cdef Router _open(self)
    cdef Py_ssize_t _budget_left(self, budget) except? -1
    cdef Router _open_for_errand(self, Py_ssize_t allowed)
    cdef bint _takes(self, Link link) except -1
    @cython.locals(link=Link, is_known=bint)
    cpdef bint pay_for_exits(self, Surface surface) except -1
    @cython.locals(link=Link)
    cdef bint _plan(self, Router router, Surface surface) except -1
    @cython.locals(link=Link)
    cpdef list exits(self, Surface surface)
    cpdef Link next_link(self, Surface surface)
    cpdef void plan_in_budget(self)
    @cython.locals(answer=int)
    cpdef Link link_from(self, Surface surface, double at)
    cdef int _to_refuge(self, Router router, Surface start, double at, double h) except -1
    cdef int _way(self, Router router, Surface start, double at, Surface goal, double x, double h) except -1
    cdef void _close(self, Router router)
    cpdef bint shares_platform(self, Surface surface) except -1
    @cython.locals(link=Link)
    cdef Link _onward(self, Surface surface)
    @cython.locals(link=Link, best=Link, side=double)
    cdef Link _way_out(self, Surface surface, double at)
    cdef bint _could_go(self, Surface surface, Surface goal, double max_drop, tuple shut) except? -1


cdef Py_ssize_t _overdraft(Py_ssize_t waited, Py_ssize_t setbacks) except -1
