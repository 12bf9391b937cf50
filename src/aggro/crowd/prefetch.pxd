from cpython.list cimport PyList_GET_ITEM

from aggro.base.prefetch cimport fetch_six_lines
from aggro.crowd.crowd_body cimport CrowdBody


cpdef inline void prefetch_bodies(list members, Py_ssize_t soon, Py_ssize_t later) noexcept:
    cdef void *member
    if 0 <= soon < len(members) and 0 <= later < len(members):
        member = PyList_GET_ITEM(members, soon)
        if isinstance(<object>member, CrowdBody):
            fetch_six_lines(<void *>(<CrowdBody>member).body)
        fetch_six_lines(PyList_GET_ITEM(members, later))
