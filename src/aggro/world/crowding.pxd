cimport cython

from aggro.brain.agent cimport Agent
from aggro.crowd.cell_index cimport doubles, ints
from aggro.crowd.crowd_body cimport CrowdBody, lookout_of
from aggro.crowd.prefetch cimport prefetch_bodies
from aggro.crowd.separation cimport Separation
from aggro.enemy.prefetch cimport prefetch_crowd

cdef int _NEVER, _IF_NEAR, _ALWAYS


@cython.final
cdef class Crowding:
    cdef Separation _separation
    cdef int[::1] _rows, _needs, _ends, _involved
    cdef double[::1] _to_xs, _to_ys
    cdef Py_ssize_t _capacity, _most

    cdef void _reserve(self, Py_ssize_t size)
    cdef void begin(self, Py_ssize_t count)
    @cython.locals(glides=bint)
    cdef bint enlist(self, Agent enemy, Py_ssize_t row, bint is_held_back) except -1
    cdef void keep_apart(self, list enemies, double dt)
    @cython.locals(marks=cython.int[::1], first=cython.int[::1], index=Py_ssize_t, at=Py_ssize_t, count=Py_ssize_t, begin=Py_ssize_t, end=Py_ssize_t)
    cdef Py_ssize_t _find_neighbors(self) except -1
    @cython.locals(enemy=Agent, at=Py_ssize_t, yields=bint)
    cdef list _observe(self, list enemies, Py_ssize_t count, double dt)
    @cython.locals(member=CrowdBody, at=Py_ssize_t)
    cdef void _amend_steps(self, list members, Py_ssize_t count)
