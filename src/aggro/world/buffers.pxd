cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.machine cimport Machine, Stage


@cython.locals(enemy=Agent)
cpdef list living(list enemies)
@cython.locals(enemy=Agent)
cpdef tuple actors(list enemies)
@cython.locals(enemy=Agent, numbers=cython.double[::1], store=object, row=Py_ssize_t)
cdef object _pairs(list enemies, bint facing)
@cython.locals(enemy=Agent, machine=Machine, stage=Stage)
cpdef void number_states(list enemies, dict numbers)
@cython.locals(enemy=Agent)
cpdef object states(list enemies, dict numbers)
