from cpython.list cimport PyList_GET_ITEM

from aggro.base.prefetch cimport fetch_six_lines, prefetch_item
from aggro.crowd.crowd_body cimport CrowdBody


cpdef inline void prefetch_bodies(list members, Py_ssize_t index) noexcept:
    cdef void *soon
    if index + 3 < len(members):
        soon = PyList_GET_ITEM(members, index + 3)
        if isinstance(<object>soon, CrowdBody):
            fetch_six_lines(<void *>(<CrowdBody>soon).body)
        prefetch_item(members, index + 6)
