cimport cython

from aggro.base.numeric cimport sqrt
from aggro.crowd.cell_index cimport CellIndex, doubles, ints
from aggro.crowd.links cimport Links

cdef Py_ssize_t MOST_NEIGHBORS, _WORTHWHILE_STEPS, _UNLINKED_STEPS
cdef double _LEAST_LIFE, _MOST_LIFE


@cython.final
cdef class Neighbors:
    cdef CellIndex _grid
    cdef Links links
    cdef int[::1] found
    cdef double[::1] _xs, _ys, _radii, _linked_xs, _linked_ys
    cdef Py_ssize_t size, count, _capacity, _linked, _age, _unlinked
    cdef double _leeway, _farthest, _longest, _life
    cdef bint is_linked, _is_sorted

    cdef void begin(self, Py_ssize_t most)
    cdef Py_ssize_t add(self, double x, double y, double radius, double step_x, double step_y) except -1
    @cython.locals(holds=bint)
    cdef void settle(self)
    @cython.locals(change=double, is_thin=bint)
    cdef void _link(self)
    @cython.locals(index=Py_ssize_t, widest=double)
    cdef double _widest(self) except? -1
    @cython.locals(size=Py_ssize_t, at=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, other=Py_ssize_t)
    cdef Py_ssize_t find(self, Py_ssize_t index, double x, double y, double share) except -1
    @cython.locals(at=Py_ssize_t, found=cython.int[::1])
    cdef void _make_room(self, Py_ssize_t more)
    cdef CellIndex _sorted(self)
    @cython.locals(turn=Py_ssize_t, own=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, begin=Py_ssize_t, end=Py_ssize_t, full=Py_ssize_t)
    cdef Py_ssize_t _search(self, Py_ssize_t index, double x, double y, double share) except -1
    @cython.locals(size=Py_ssize_t, slot=Py_ssize_t, other=Py_ssize_t)
    cdef inline bint _scan(self, Py_ssize_t begin, Py_ssize_t end, Py_ssize_t index, double x, double y, double share, Py_ssize_t full) except -1
    @cython.locals(end=Py_ssize_t, at=Py_ssize_t, other=Py_ssize_t)
    cdef inline bint _put_in_order(self, Py_ssize_t start) except -1
    @cython.locals(place=Py_ssize_t)
    cdef Py_ssize_t place_in_cell(self, Py_ssize_t index) except -1
