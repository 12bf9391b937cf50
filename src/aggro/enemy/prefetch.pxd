from cpython.list cimport PyList_GET_ITEM

from aggro.brain.agent cimport Agent
from aggro.brain.machine cimport MachineMemory
from aggro.base.prefetch cimport fetch_line, fetch_six_lines, fetch_three_lines


# The casts are unchecked: a world makes sure, on loading, that its list holds only agents.
# Each stage reads only what the one below it fetched on an earlier call.
cpdef inline void prefetch_ahead(list enemies, Py_ssize_t index) noexcept:
    cdef void *agent
    if index + 12 < len(enemies):
        agent = PyList_GET_ITEM(enemies, index + 2)
        if (<Agent>agent).body.coast_steps == 0:
            fetch_line(<char *><void *>(<MachineMemory>(<Agent>agent).mind.memory).child + 24)
        agent = PyList_GET_ITEM(enemies, index + 4)
        fetch_line(<void *>(<Agent>agent).mind.memory)
        fetch_line(<char *><void *>(<Agent>agent).mind.memory + 48)
        if (<Agent>agent).body.coast_steps == 0 or (<Agent>agent).body.glides_in:
            fetch_three_lines(<char *><void *>(<Agent>agent).body + 216)
            fetch_line(<char *><void *>(<Agent>agent).body + 408)
            fetch_line(<char *>agent + 240)
            fetch_line(<char *><void *>(<Agent>agent).navigator + 16)
            if (<Agent>agent).crowd_body is not None:
                fetch_six_lines(<void *>(<Agent>agent).crowd_body)
        if (<Agent>agent).body.coast_steps == 0:
            fetch_three_lines(<void *>(<Agent>agent).navigator)
            fetch_line(<char *><void *>(<Agent>agent).perception + 200)
            fetch_line(<char *><void *>(<Agent>agent).mind + 80)
            fetch_line(<void *>(<Agent>agent).route)
        # An object may begin anywhere in a line, so the last byte that is wanted is fetched too.
        agent = PyList_GET_ITEM(enemies, index + 8)
        fetch_three_lines(<void *>(<Agent>agent).body)
        fetch_line(<char *><void *>(<Agent>agent).body + 152)
        fetch_three_lines(<void *>(<Agent>agent).perception)
        fetch_line(<char *><void *>(<Agent>agent).perception + 144)
        fetch_line(<char *><void *>(<Agent>agent).mind + 24)
        agent = PyList_GET_ITEM(enemies, index + 12)
        fetch_three_lines(agent)
        fetch_line(<char *>agent + 176)


cpdef inline void prefetch_crowd(list enemies, Py_ssize_t soon, Py_ssize_t later) noexcept:
    cdef void *agent
    if 0 <= soon < len(enemies) and 0 <= later < len(enemies):
        agent = PyList_GET_ITEM(enemies, soon)
        fetch_six_lines(<void *>(<Agent>agent).body)
        fetch_three_lines(<char *><void *>(<Agent>agent).perception + 24)
        fetch_six_lines(<void *>(<Agent>agent).crowd_body)
        agent = PyList_GET_ITEM(enemies, later)
        fetch_three_lines(agent)
        fetch_line(<char *>agent + 192)


cpdef inline void prefetch_parts(Agent agent) noexcept:
    fetch_six_lines(<void *>agent)
    fetch_six_lines(<void *>agent.body)
    fetch_three_lines(<void *>agent.perception)
    fetch_line(<char *><void *>agent.perception + 192)
    fetch_three_lines(<void *>agent.navigator)
    fetch_line(<void *>agent.route)
    fetch_line(<void *>agent.mind.memory)
