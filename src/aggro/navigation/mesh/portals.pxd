cimport cython

from aggro.base.numeric cimport ceil, sqrt
from aggro.space.mesh.floors cimport Floors
from aggro.space.mesh.patches cimport Patch
from aggro.space.mesh.walkable cimport Walkable

cdef double INSET
cdef int NO_LINKS, _WALL
cdef Py_ssize_t EAST, NORTH, WEST, WALK, DROP, TELEPORT, _DROP_SPACING


@cython.final
cdef class Portal:
    cdef readonly Patch to
    cdef readonly Py_ssize_t how
    cdef readonly str name
    cdef readonly double left_x, left_y, right_x, right_y, to_x, to_y, cost


@cython.locals(side=Py_ssize_t)
cpdef list portals_of(Walkable ground, Patch patch)
@cython.locals(start=Py_ssize_t, end=Py_ssize_t, at=Py_ssize_t, span=Py_ssize_t, along=Py_ssize_t, beyond=Patch, onward=Patch)
cdef void _scan_side(Walkable ground, Patch patch, Py_ssize_t side, list found)
@cython.locals(portal=Portal)
cdef Portal _opening(Patch patch, Py_ssize_t side, double low, double high, Patch to)
@cython.locals(portal=Portal)
cdef Portal _leap(double col, double row, double to_col, double to_row, double rise, Patch to)
cdef void _add_drops(Walkable ground, Patch patch, Py_ssize_t side, Py_ssize_t start, Py_ssize_t end, list found)
@cython.locals(brink=Py_ssize_t, cells=Py_ssize_t, clearance=Py_ssize_t, dx=Py_ssize_t, dy=Py_ssize_t, out=Py_ssize_t)
cdef Portal _drop_from(Walkable ground, Py_ssize_t span, Py_ssize_t side)
@cython.locals(part=Py_ssize_t)
cdef bint _is_unfenced(Walkable ground, Portal drop, double z) except -1
cdef dict _link_portals(Walkable ground)
cdef bint _has_room(Walkable ground, double x, double y, double z, double reach) except -1
