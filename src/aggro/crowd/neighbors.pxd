cimport cython

from aggro.base.numeric cimport sqrt
from aggro.crowd.cell_index cimport CellIndex, doubles, ints
from aggro.crowd.links cimport Links

cdef Py_ssize_t MOST_NEIGHBORS, _MOST_GIANTS, _UNLINKED_STEPS
cdef double _GIANT, _LEAST_LIFE, _MOST_LEEWAY, _MOST_LIFE, _TESTS_EACH


# An unsigned index needs no test for counting from the end.
@cython.final
cdef class Neighbors:
    cdef CellIndex _grid
    cdef Links _links
    cdef int[::1] found, ends, marks, _meetings
    cdef double[::1] xs, ys, to_xs, to_ys, radii, shares, lanes, _linked_xs, _linked_ys, _linked_radii
    cdef Py_ssize_t size, count, _linked, _age, _unlinked
    cdef double _leeway, _life
    cdef bint _is_linked, _is_sorted

    cdef void _reserve(self, Py_ssize_t size)
    cdef void begin(self, Py_ssize_t count)
    cdef bint put(self, size_t index, double x, double y, double to_x, double to_y, double radius, double share) except -1
    cdef bint leave_out(self, size_t index) except -1
    @cython.locals(is_recent=bint)
    cdef void settle(self)
    @cython.locals(index=size_t)
    cdef bint _links_hold(self) except -1
    @cython.locals(change=double, life=double, is_thin=bint)
    cdef void _link(self)
    @cython.locals(index=size_t, longest=double)
    cdef double _longest_step(self) except? -1
    @cython.locals(index=size_t, present=Py_ssize_t, giants=Py_ssize_t, total=double, widest=double, usual=double, limit=double)
    cdef double _widest(self) except? -1
    @cython.locals(index=size_t)
    cdef void find_all(self)
    @cython.locals(pair=size_t, one=size_t, other=size_t, size=size_t)
    cdef Py_ssize_t _test_pairs(self) except -1
    @cython.locals(at=size_t, index=size_t, place=size_t, number=int, total=int)
    cdef bint _deal_out(self, Py_ssize_t length) except -1
    cdef Py_ssize_t find(self, size_t index, double x, double y) except -1
    @cython.locals(size=size_t, at=size_t, first=size_t, last=size_t, other=size_t)
    cdef inline bint _test_links(self, size_t index) except -1
    @cython.locals(at=Py_ssize_t, found=cython.int[::1])
    cdef void _make_room(self, Py_ssize_t more)
    cdef CellIndex _sorted(self)
    @cython.locals(turn=Py_ssize_t, own=Py_ssize_t, first=Py_ssize_t, size=Py_ssize_t, giants=Py_ssize_t, begin=Py_ssize_t, end=Py_ssize_t, full=Py_ssize_t)
    cdef bint _search(self, size_t index) except -1
    @cython.locals(size=size_t, slot=size_t, other=size_t)
    cdef inline bint _scan(self, size_t begin, size_t end, size_t index, size_t full) except -1
    @cython.locals(end=Py_ssize_t, at=Py_ssize_t, other=Py_ssize_t)
    cdef inline bint _put_in_order(self, Py_ssize_t start, Py_ssize_t stop) except -1
    @cython.locals(place=Py_ssize_t)
    cdef Py_ssize_t place_in_cell(self, Py_ssize_t index) except -1
