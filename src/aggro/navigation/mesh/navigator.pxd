cimport cython

from aggro.base.numeric cimport sqrt
from aggro.bodies.mesh.body cimport MeshBody
from aggro.navigation.mesh.corners cimport Corner, corners_to, leads_to
from aggro.navigation.mesh.paths cimport room_for
from aggro.navigation.mesh.search cimport MeshSearch
from aggro.navigation.navigator cimport Navigator

cdef int DONE, FAILED, RUNNING
cdef double INFINITY, _RETRY_SECONDS, _NEAR_CELLS


cdef class MeshNavigator(Navigator):
    cdef readonly MeshBody walker
    cdef readonly object errands
    cdef public list corners
    cdef public bint straight_on, has_way
    cdef public double _goal_x, _goal_y, _goal_z, _age, _slack
    cdef public Py_ssize_t _waited, _setbacks, _expanded
    cdef public tuple _question
    cdef MeshSearch _search

    cpdef void settle(self)
    cpdef void catch_up(self)
    cpdef void stop(self)
    cpdef bint finish(self, double dt) except -1
    cpdef int go_to(self, double x, double y, double z, double speed, double dt, double within) except? -1
    cdef double _strayed(self, double x, double y, double z) except? -1
    cdef bint _has_arrived(self, double x, double y, double z, double within) except -1
    @cython.locals(corner=tuple)
    cdef int _follow(self, double x, double y, double speed, double dt, double within) except? -1
    cdef void _plan(self, double x, double y, double z, double speed)
    @cython.locals(search=MeshSearch)
    cdef bint _find_way(self, double x, double y, double z, double distance, double slack) except -1
    cdef MeshSearch _search_for(self, double x, double y, double z, double slack)
    cdef bint _is_direct(self, double x, double y, double z) except -1
    cdef MeshSearch _ask(self, tuple question)
    @cython.locals(corner=Corner)
    cdef void _take(self, MeshSearch search, double x, double y)
