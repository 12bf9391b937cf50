cimport cython

from aggro.brain.agent cimport Agent
from aggro.combat.fighter cimport Fighter
from aggro.crowd.rivals cimport Rivals


@cython.locals(enemy=Agent)
cpdef void wake_watchers(list enemies, Fighter target)
@cython.locals(enemy=Agent)
cpdef void wake_listeners(list enemies, Py_ssize_t noises)
@cython.locals(enemy=Agent)
cpdef void warn_of_rivals(list enemies, Rivals rivals)
