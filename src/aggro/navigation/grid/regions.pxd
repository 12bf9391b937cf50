cimport cython

from aggro.navigation.grid.navgrid cimport NavGrid

cdef double INFINITY
cdef int EVEN, _SIDE


@cython.final
cdef class Region:
    cdef list exits, neighbors, border
    cdef Py_ssize_t generation, grown
    cdef Region root
    cdef dict nearest


@cython.final
cdef class Regions:
    cdef NavGrid grid
    cdef Py_ssize_t _across, _generation
    cdef dict _chunks, _spot_labels
    cdef unsigned short[::1] _labels

    @cython.locals(part=Region)
    cpdef void forget(self, Py_ssize_t first, Py_ssize_t last)
    cdef void _wipe(self, Py_ssize_t col, Py_ssize_t row)
    cpdef bint any_joined(self, list nodes, list others) except? -1
    cpdef bint joined(self, Py_ssize_t node, Py_ssize_t other) except? -1
    cpdef Py_ssize_t nearest(self, Py_ssize_t node, Py_ssize_t square) except? -1
    @cython.locals(other=Py_ssize_t, each=Py_ssize_t, stride=Py_ssize_t)
    cdef Py_ssize_t _look_around(self, Py_ssize_t node, Py_ssize_t square) except? -1
    cdef Region _root_of(self, Region part)
    @cython.locals(part=Region, other=Region)
    cdef void _grow(self, Region root)
    @cython.locals(square=cython.uint, cols=cython.uint)
    cdef Py_ssize_t _chunk_of(self, Py_ssize_t node) except? -1
    @cython.locals(parts=list, label=Py_ssize_t)
    cdef Region _part_of(self, Py_ssize_t node)
    @cython.locals(other=Py_ssize_t, way=int, part=Region, square=cython.uint, cols=cython.uint, col=int, row=int, inner=bint)
    cdef Region _flood(self, Py_ssize_t node, Py_ssize_t chunk, Py_ssize_t label)
    cdef void _claim(self, Py_ssize_t node, Py_ssize_t chunk, Py_ssize_t label, list todo, Region part)


cpdef Regions regions_of(NavGrid grid)
