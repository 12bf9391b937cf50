cimport cython

from aggro.geometry.numeric cimport sqrt
from aggro.level.navgrid cimport NavGrid

cdef double INFINITY, _DIAGONAL_EXTRA


@cython.final
cdef class Search:
    cdef readonly NavGrid grid
    cdef readonly bint reached
    cdef double _goal_x, _goal_y
    cdef dict _costs, _parents
    cdef list _open
    cdef Py_ssize_t _pushes

    @cython.locals(left=double, cost=double, nearest=Py_ssize_t)
    cpdef list run(self, double x, double y)
    @cython.locals(best=double)
    cdef void _offer(self, list nodes, parent, double x, double y, double so_far)
    cdef list _trace(self, Py_ssize_t node)
