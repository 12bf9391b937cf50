cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.bodies.body cimport Body
from aggro.bodies.mesh.storey cimport Storey
from aggro.space.mesh.walkable cimport Walkable

cdef int DOOR, EDGE, _WALL
cdef Py_ssize_t DROP, TELEPORT
cdef double _GRAVITY, _SPAWN_TILES


cdef class MeshBody(Body):
    cdef readonly Storey storey
    cdef public tuple crossing
    cdef public double crossed, max_drop
    cdef public bint on_feet
    cdef public int passes

    cpdef void settle(self)
    cdef bint _stand(self, Walkable ground) except -1
    cpdef bint put(self, Place at, bint sized, double dt) except -1
    cpdef str pose(self)
    cpdef double height_toward(self, Place place) except? -1
    cpdef bint is_jostled(self) except? -1
    cpdef void jostle(self, double dx, double dy)
    cpdef void stay(self)
    cpdef void be_thrown(self, double dx, double dy)
    cpdef void land(self)
    cpdef bint slide(self, double dx, double dy, double goal_distance) except -1
    @cython.locals(cells=Py_ssize_t, is_free=bint)
    cdef bint _slide_on_ground(self, double dx, double dy) except -1
    cdef double _gain(self, double x, double y) except? -1
    cdef bint _is_on_the_ground(self, Walkable ground, double length) except -1
    cdef bint _walk(self, Walkable ground, double dx, double dy) except -1
    @cython.locals(is_onward=bint)
    cdef void _sidestep(self, double dx, double dy, double cells, double length)
    cdef double _advance(self, Walkable ground, double dx, double dy, double length) except? -1


cpdef void check_is_spatial(Place place)
