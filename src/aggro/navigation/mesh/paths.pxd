cimport cython

from aggro.base.axes cimport Axes
from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.base.tuples cimport new_tuple
from aggro.navigation.mesh.corners cimport Corner, corners_to, on_the_ground
from aggro.navigation.mesh.search cimport MeshSearch, Visit
from aggro.space.mesh.walkable cimport Walkable

cdef double INFINITY
cdef Py_ssize_t TELEPORT

cpdef bint room_for(Walkable ground, double x, double y, double z) except -1
@cython.locals(search=MeshSearch, visit=Visit)
cpdef list way_between(Walkable ground, Place start, Place goal)
@cython.locals(before=Corner, corner=Corner, length=double)
cpdef double length_of(list corners) except? -1
@cython.locals(corner=Corner)
cpdef tuple path_between(Walkable ground, Place start, Place goal, Axes axes)
