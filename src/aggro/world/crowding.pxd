cimport cython

from aggro.brain.agent cimport Agent
from aggro.crowd.cell_index cimport ints
from aggro.crowd.crowd_body cimport CrowdBody, lookout_of
from aggro.crowd.neighbors cimport Neighbors
from aggro.crowd.prefetch cimport prefetch_bodies, prefetch_neighbor
from aggro.crowd.separation cimport Separation
from aggro.enemy.prefetch cimport prefetch_body, prefetch_crowd

cdef int AMENDED, HELD_UP, OBSERVED, WANTED
cdef double INFINITY, TOUCHING


@cython.final
cdef class Crowding:
    cdef Separation _separation
    cdef Neighbors _neighbors
    cdef list _members
    cdef int[::1] _chosen

    cdef Neighbors begin(self, Py_ssize_t count)
    @cython.locals(share=double, marks=int)
    cdef void enlist(self, Agent enemy, Py_ssize_t row, bint is_held_back)
    @cython.locals(yields=bint)
    cdef inline CrowdBody _observe(self, Agent enemy, Py_ssize_t row, bint looks)
    cdef void keep_apart(self, list enemies)
    @cython.locals(row=size_t, at=size_t, count=size_t, place=size_t, is_calm=bint)
    cdef void _let_flow(self, list enemies)
    cdef inline bint _flows(self, Agent enemy, size_t row) except -1
    @cython.locals(row=size_t, count=size_t)
    cdef Py_ssize_t _choose(self, int bits, int wanted) except -1
    @cython.locals(at=Py_ssize_t, enemy=Agent)
    cdef void _observe_the_rest(self, list enemies)
    @cython.locals(member=CrowdBody, at=Py_ssize_t, place=size_t, soon=size_t, row=size_t)
    cdef void _amend_steps(self)


@cython.locals(is_plain=bint)
cdef inline bint _walks_freely(CrowdBody member) except -1
