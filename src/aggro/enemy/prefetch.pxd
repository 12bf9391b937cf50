from cpython.list cimport PyList_GET_ITEM

from aggro.brain.agent cimport Agent
from aggro.brain.machine cimport MachineMemory
from aggro.base.prefetch cimport fetch_line, fetch_six_lines, fetch_three_lines


# The casts are unchecked: a world makes sure, on loading, that its list holds only agents.
# Each stage reads only what the one below it fetched on the call before.
cpdef inline void prefetch_ahead(list enemies, Py_ssize_t index) noexcept:
    cdef void *agent
    if index + 4 < len(enemies):
        agent = PyList_GET_ITEM(enemies, index + 1)
        fetch_line(<void *>(<MachineMemory>(<Agent>agent).mind.memory).child)
        agent = PyList_GET_ITEM(enemies, index + 2)
        fetch_line(<void *>(<Agent>agent).mind.memory)
        fetch_six_lines(<void *>(<Agent>agent).body)
        fetch_line(<void *>(<Agent>agent).route)
        agent = PyList_GET_ITEM(enemies, index + 3)
        fetch_three_lines(<void *>(<Agent>agent).perception)
        fetch_line(<char *><void *>(<Agent>agent).perception + 192)
        fetch_three_lines(<void *>(<Agent>agent).navigator)
        fetch_line(<void *>(<Agent>agent).mind)
        fetch_line(<char *><void *>(<Agent>agent).mind + 64)
        fetch_six_lines(PyList_GET_ITEM(enemies, index + 4))


cpdef inline void prefetch_crowd(list enemies, Py_ssize_t index) noexcept:
    cdef void *soon
    if index + 12 < len(enemies):
        soon = PyList_GET_ITEM(enemies, index + 6)
        if isinstance(<object>soon, Agent):
            fetch_three_lines(<void *>(<Agent>soon).body)
            fetch_line(<char *><void *>(<Agent>soon).body + 192)
            fetch_line(<char *><void *>(<Agent>soon).perception + 80)
            fetch_three_lines(<void *>(<Agent>soon).crowd_body)
        soon = PyList_GET_ITEM(enemies, index + 12)
        fetch_three_lines(soon)
        fetch_line(<char *>soon + 192)


cpdef inline void prefetch_parts(Agent agent) noexcept:
    fetch_six_lines(<void *>agent)
    fetch_six_lines(<void *>agent.body)
    fetch_three_lines(<void *>agent.perception)
    fetch_line(<char *><void *>agent.perception + 192)
    fetch_three_lines(<void *>agent.navigator)
    fetch_line(<void *>agent.route)
    fetch_line(<void *>agent.mind.memory)
