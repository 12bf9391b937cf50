from cpython.list cimport PyList_GET_ITEM

from aggro.bodies.body cimport Body
from aggro.brain.agent cimport Agent
from aggro.brain.machine cimport MachineMemory
from aggro.base.prefetch cimport fetch_line, fetch_six_lines, fetch_three_lines


# The casts are unchecked: a world makes sure, on loading, that its list holds only agents.
# Each stage reads only what the one below it fetched on an earlier call.
# An object may begin anywhere in a line, so the last byte that is wanted is fetched too.
cpdef inline void prefetch_gliders(list enemies, Py_ssize_t row) noexcept:
    cdef char *part
    if row + 24 < len(enemies):
        part = <char *><void *>(<Agent>PyList_GET_ITEM(enemies, row + 5)).body
        if (<Body><void *>part).glides_in:
            fetch_three_lines(part + 216)
            fetch_line(part + 408)
        part = <char *><void *>(<Agent>PyList_GET_ITEM(enemies, row + 12)).body
        fetch_three_lines(part)
        fetch_line(part + 152)
        part = <char *>PyList_GET_ITEM(enemies, row + 24)
        fetch_line(part)
        fetch_line(part + 47)


cpdef inline void prefetch_ahead(list enemies, Py_ssize_t first, Py_ssize_t soon, Py_ssize_t later, Py_ssize_t last) noexcept:
    cdef void *agent
    if 0 <= first <= soon <= later <= last < len(enemies):
        agent = PyList_GET_ITEM(enemies, first)
        fetch_line(<void *>(<MachineMemory>(<Agent>agent).mind.memory).child)
        fetch_line(<char *><void *>(<MachineMemory>(<Agent>agent).mind.memory).child + 63)
        agent = PyList_GET_ITEM(enemies, soon)
        fetch_line(<void *>(<Agent>agent).mind.memory)
        fetch_line(<char *><void *>(<Agent>agent).mind.memory + 48)
        agent = PyList_GET_ITEM(enemies, later)
        fetch_six_lines(<void *>(<Agent>agent).body)
        fetch_line(<char *><void *>(<Agent>agent).body + 400)
        fetch_three_lines(<void *>(<Agent>agent).perception)
        fetch_line(<char *><void *>(<Agent>agent).perception + 192)
        fetch_line(<char *><void *>(<Agent>agent).perception + 248)
        fetch_line(<void *>(<Agent>agent).mind)
        fetch_line(<char *><void *>(<Agent>agent).mind + 63)
        fetch_three_lines(<void *>(<Agent>agent).navigator)
        if (<Agent>agent).crowd_body is not None:
            fetch_six_lines(<void *>(<Agent>agent).crowd_body)
        agent = PyList_GET_ITEM(enemies, last)
        fetch_three_lines(agent)
        fetch_line(<char *>agent + 192)
        fetch_line(<char *>agent + 250)


cpdef inline void prefetch_body(list enemies, Py_ssize_t soon, Py_ssize_t later) noexcept:
    if 0 <= soon < len(enemies) and 0 <= later < len(enemies):
        fetch_six_lines(<void *>(<Agent>PyList_GET_ITEM(enemies, soon)).body)
        fetch_line(<char *>PyList_GET_ITEM(enemies, later) + 24)


cpdef inline void prefetch_crowd(list enemies, Py_ssize_t soon, Py_ssize_t middle, Py_ssize_t later) noexcept:
    cdef void *agent
    if 0 <= soon <= middle <= later < len(enemies):
        agent = PyList_GET_ITEM(enemies, soon)
        fetch_six_lines(<void *>(<Agent>agent).body)
        fetch_three_lines(<void *>(<Agent>agent).perception)
        fetch_line(<char *><void *>(<Agent>agent).perception + 192)
        fetch_six_lines(<void *>(<Agent>agent).crowd_body)
        fetch_line(<char *><void *>(<Agent>agent).mind.memory + 16)
        agent = PyList_GET_ITEM(enemies, middle)
        fetch_line(<void *>(<Agent>agent).mind)
        fetch_line(<char *><void *>(<Agent>agent).mind + 24)
        agent = PyList_GET_ITEM(enemies, later)
        fetch_three_lines(agent)
        fetch_line(<char *>agent + 192)
        fetch_line(<char *>agent + 250)


cpdef inline void prefetch_parts(Agent agent) noexcept:
    fetch_six_lines(<void *>agent)
    fetch_six_lines(<void *>agent.body)
    fetch_three_lines(<void *>agent.perception)
    fetch_line(<char *><void *>agent.perception + 192)
    fetch_three_lines(<void *>agent.navigator)
    fetch_line(<void *>agent.route)
    fetch_line(<void *>agent.mind.memory)
