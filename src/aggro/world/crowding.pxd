cimport cython

from aggro.brain.agent cimport Agent
from aggro.crowd.cell_index cimport doubles, ints
from aggro.crowd.crowd_body cimport CrowdBody, lookout_of
from aggro.crowd.prefetch cimport prefetch_bodies, prefetch_neighbor
from aggro.crowd.separation cimport Separation
from aggro.enemy.prefetch cimport prefetch_crowd

cdef int _AMENDED, _IF_TOUCHED, _LOOKS, _OBSERVED, _WANTED
cdef double LOOKOUT, _TOUCHING


@cython.final
cdef class Crowding:
    cdef Separation _separation
    cdef list _members
    cdef int[::1] _rows, _needs, _ends, _chosen
    cdef double[::1] _to_xs, _to_ys
    cdef Py_ssize_t _capacity
    cdef double _dt

    cdef void _reserve(self, Py_ssize_t size)
    cdef void begin(self, Py_ssize_t count, double dt)
    @cython.locals(glides=bint, is_jostled=bint, is_cruising=bint, radius=double, needs=int)
    cdef bint enlist(self, Agent enemy, Py_ssize_t row, bint is_held_back) except -1
    @cython.locals(yields=bint)
    cdef CrowdBody _observe(self, Agent enemy, Py_ssize_t index, bint looks)
    cdef void keep_apart(self, list enemies)
    @cython.locals(first=cython.int[::1], index=Py_ssize_t, at=Py_ssize_t, needs=int, share=double, begin=Py_ssize_t, end=Py_ssize_t)
    cdef void _find_neighbors(self)
    @cython.locals(index=Py_ssize_t, count=Py_ssize_t)
    cdef Py_ssize_t _choose(self, int bits, int wanted) except -1
    @cython.locals(at=Py_ssize_t)
    cdef void _observe_the_rest(self, list enemies)
    @cython.locals(member=CrowdBody, at=Py_ssize_t, fetched=Py_ssize_t, soon=Py_ssize_t)
    cdef void _amend_steps(self)
