cimport cython

from aggro.base.numeric cimport sqrt
from aggro.navigation.mesh.portals cimport Portal, portals_of
from aggro.space.mesh.patches cimport Patch
from aggro.space.mesh.walkable cimport Walkable

cdef double INFINITY, INSET, _HASTE
cdef Py_ssize_t WALK, TELEPORT, _PATCH_WORK, _PORTAL_WORK


@cython.final
cdef class Visit:
    cdef readonly Patch patch
    cdef readonly Visit parent
    cdef readonly Portal portal
    cdef readonly bint is_open
    cdef readonly double x, y, cost, rank, left_x, left_y, right_x, right_y


@cython.final
cdef class MeshSearch:
    cdef readonly Walkable ground
    cdef readonly Patch goal
    cdef readonly Visit best
    cdef readonly list visits
    cdef readonly bint reached
    cdef readonly double goal_x, goal_y, goal_z
    cdef readonly Py_ssize_t expanded, work
    cdef public double longest
    cdef list _heap
    cdef Py_ssize_t _serial
    cdef double _shortcut, _miss, _x, _y

    @cython.locals(visit=Visit, number=Py_ssize_t)
    cpdef bint advance(self, double allowance, price=*, Py_ssize_t most=*) except -1
    @cython.locals(visit=Visit)
    cpdef double least_left(self) except? -1
    @cython.locals(dz=double)
    cdef void _judge(self, Visit visit)
    cpdef double end_x(self, Patch patch) except? -1
    cpdef double end_y(self, Patch patch) except? -1
    @cython.locals(portal=Portal, old=Visit)
    cdef bint _expand(self, Visit visit, price) except -1
    @cython.locals(is_bent=bint, rank=double, onward=Visit)
    cdef bint _cross(self, Visit visit, Portal portal, Visit old) except -1
    cdef inline bint _aim(self, double x, double y, Portal portal) except -1
    cdef inline double _estimate(self, double x, double y) except? -1
    @cython.locals(visit=Visit, above=Visit, at=Py_ssize_t)
    cdef Visit _visit(self, Patch patch, Visit parent, Portal portal, double x, double y, double cost, double rank)
    @cython.locals(first=Visit, last=Visit, below=Visit, other=Visit, at=Py_ssize_t, child=Py_ssize_t, size=Py_ssize_t)
    cdef Visit _pop(self)


cdef bint _narrow(Visit visit, Portal portal, Visit before) except -1
@cython.locals(best=double)
cdef inline double _through(double start, double before, double goal, double after, double end, double other) except? -1
