from cpython.list cimport PyList_GET_ITEM

from aggro.brain.agent cimport Agent
from aggro.base.prefetch cimport fetch_line, fetch_six_lines, fetch_three_lines, prefetch_item


# Nothing here can raise. Each stage reads only what the one below it fetched on the call before.
cpdef inline void prefetch_ahead(list enemies, Py_ssize_t index) noexcept:
    cdef void *soon
    cdef void *later
    if index + 3 < len(enemies):
        soon, later = PyList_GET_ITEM(enemies, index + 1), PyList_GET_ITEM(enemies, index + 2)
        if isinstance(<object>soon, Agent) and isinstance(<object>later, Agent):
            if (<Agent>soon).mind is not None:
                fetch_line(<void *>(<Agent>soon).mind.memory)
            fetch_six_lines(<void *>(<Agent>later).body)
            fetch_three_lines(<void *>(<Agent>later).perception)
            fetch_line(<void *>(<Agent>later).mind)
            fetch_line(<void *>(<Agent>later).route)
            fetch_line(<void *>(<Agent>later).navigator)
        later = PyList_GET_ITEM(enemies, index + 3)
        fetch_six_lines(later)


cpdef inline void prefetch_crowd(list enemies, list members, Py_ssize_t index) noexcept:
    cdef void *soon
    if index + 12 < len(enemies):
        soon = PyList_GET_ITEM(enemies, index + 6)
        if isinstance(<object>soon, Agent):
            fetch_three_lines(<void *>(<Agent>soon).body)
            fetch_line(<char *><void *>(<Agent>soon).body + 192)
            fetch_line(<char *><void *>(<Agent>soon).perception + 80)
        soon = PyList_GET_ITEM(enemies, index + 12)
        fetch_three_lines(soon)
        fetch_line(<char *>soon + 192)
        prefetch_item(members, index + 12)
