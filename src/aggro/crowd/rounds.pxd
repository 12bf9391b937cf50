cimport cython

from aggro.crowd.crowd_body cimport CrowdBody
from aggro.crowd.separation cimport Separation

cdef double LOOKOUT, LOOKOUT_ON_FLOORS


@cython.final
cdef class Rounds:
    cdef readonly list members
    cdef list _placed
    cdef Separation _separation
    cdef bint _is_stale

    cpdef bint enter(self, CrowdBody member, double dt) except -1
    @cython.locals(member=CrowdBody, present=list)
    cdef void _begin(self, double dt)
    @cython.locals(member=CrowdBody, placed=list, index=Py_ssize_t, last=Py_ssize_t, is_sorted=bint)
    cdef void _index(self)
    cpdef bint keep_apart(self, CrowdBody member) except -1
