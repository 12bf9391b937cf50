cimport cython

from aggro.level.navgrid cimport NavGrid, cells_needed
from aggro.level.probe cimport Probe
from aggro.level.search cimport Search


@cython.final
cdef class Pathfinder:
    cdef readonly Probe probe
    cdef readonly bint reached
    cdef dict _grids
    cdef double _half_w, _half_h
    cdef int _mask

    cpdef list find(self, tuple start, tuple goal, double half_w, double half_h, int mask, bint smooth)
    @cython.locals(grid=NavGrid)
    cdef NavGrid _grid(self)
    cdef list _straighten(self, list points)
    cdef Py_ssize_t _farthest_clear(self, list points, Py_ssize_t start) except? -1
    @cython.locals(dx=double, dy=double)
    cdef bint _is_clear(self, tuple a, tuple b) except? -1
