cimport cython

from aggro.crowd.courtesy cimport steady
from aggro.crowd.crowd_body cimport CrowdBody
from aggro.crowd.neighbors cimport Neighbors

cdef double _EASE, _MARGIN

@cython.locals(other=CrowdBody, number=Py_ssize_t, free=double, push=double, side=double, follows=bint)
cpdef void keep_in_file(CrowdBody me, list members, Neighbors neighbors, Py_ssize_t begin, Py_ssize_t end)
cdef inline bint _gives_room(CrowdBody me, CrowdBody other) except -1
cdef inline bint _follows(CrowdBody me, CrowdBody other, double side) except -1
@cython.locals(is_pushed=bint)
cdef void _amend(CrowdBody me, double free, double push)
