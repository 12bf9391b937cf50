cimport cython

from aggro.base.numeric cimport floor, sqrt
from aggro.navigation.mesh.portals cimport Portal
from aggro.navigation.mesh.search cimport Visit
from aggro.space.mesh.patches cimport Patch
from aggro.space.mesh.walkable cimport Walkable

cdef double HAIR, _SAMPLE_CELLS, _LOOSE_CELLS
cdef Py_ssize_t WALK, _HALVINGS


@cython.final
cdef class Corner:
    cdef readonly Patch patch
    cdef readonly Py_ssize_t how
    cdef readonly str name
    cdef readonly double x, y, z


@cython.locals(portal=Portal, corner=Corner, corners=list, at=Py_ssize_t, first=Py_ssize_t)
cpdef list corners_to(Walkable ground, Visit last, double col, double row)
@cython.locals(corner=Corner)
cdef Corner _corner(Walkable ground, Patch patch, double col, double row)
@cython.locals(portal=Portal, corner=Corner, count=Py_ssize_t, at=Py_ssize_t, on_left=Py_ssize_t, on_right=Py_ssize_t, turn=Py_ssize_t, is_left=bint, ax=double, ay=double, bx=double, by=double, left_x=double, left_y=double, right_x=double, right_y=double)
cdef bint _pull(Walkable ground, list portals, double x, double y, double to_x, double to_y, list corners) except -1
@cython.locals(before=Corner, corner=Corner, after=Corner, at=Py_ssize_t)
cdef list _tightened(Walkable ground, list corners)
cdef bint _is_loose(Walkable ground, Corner before, Corner corner, Corner after) except -1
cdef bint _draw_toward(Walkable ground, Corner corner, Corner end, Corner other) except -1
cpdef bint leads_to(Walkable ground, Patch start, double x, double y, Patch goal, double to_x, double to_y) except -1
cdef double _top(Walkable ground, Patch patch, double x, double y) except? -1
@cython.locals(before=Corner, corner=Corner, at=Py_ssize_t)
cpdef list on_the_ground(Walkable ground, list corners)
cdef bint _is_level(Walkable ground, Corner start, Corner end) except -1
@cython.locals(sample=Corner, at=Py_ssize_t, count=Py_ssize_t)
cdef list _samples(Walkable ground, Corner start, Corner end)
@cython.locals(start=Corner, end=Corner, sample=Corner, at=Py_ssize_t, worst=Py_ssize_t, most=double, off=double)
cdef bint _keep_bumps(Walkable ground, list samples, Py_ssize_t first, Py_ssize_t last, list points) except -1
