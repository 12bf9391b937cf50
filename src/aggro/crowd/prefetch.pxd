from cpython.list cimport PyList_GET_ITEM

from aggro.base.prefetch cimport fetch_line, fetch_six_lines, fetch_three_lines
from aggro.crowd.crowd_body cimport CrowdBody


cpdef inline void prefetch_bodies(list members, Py_ssize_t soon, Py_ssize_t later) noexcept:
    cdef void *member
    if 0 <= soon < len(members) and 0 <= later < len(members):
        member = PyList_GET_ITEM(members, soon)
        if isinstance(<object>member, CrowdBody):
            fetch_six_lines(<void *>(<CrowdBody>member).body)
            fetch_line(<char *><void *>(<CrowdBody>member).fighter + 56)
        fetch_six_lines(PyList_GET_ITEM(members, later))


cpdef inline void prefetch_neighbor(list members, Py_ssize_t index) noexcept:
    if 0 <= index < len(members):
        fetch_three_lines(PyList_GET_ITEM(members, index))
