from cpython.list cimport PyList_GET_ITEM

from aggro.core.prefetch cimport fetch_six_lines, prefetch_item
from aggro.crowd.member cimport Member


cpdef inline void prefetch_bodies(list members, Py_ssize_t index) noexcept:
    cdef void *soon
    if index + 3 < len(members):
        soon = PyList_GET_ITEM(members, index + 3)
        if isinstance(<object>soon, Member):
            fetch_six_lines(<void *>(<Member>soon).body)
        prefetch_item(members, index + 6)
