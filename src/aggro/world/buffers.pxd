cimport cython

from aggro.enemy.enemy cimport Enemy
from aggro.brain.machine cimport Machine, Stage


@cython.locals(enemy=Enemy)
cpdef list living(list enemies)
@cython.locals(enemy=Enemy, numbers=cython.double[::1], store=object, row=Py_ssize_t)
cdef object _pairs(list enemies, bint facing)
@cython.locals(enemy=Enemy, machine=Machine, stage=Stage)
cpdef void number_states(list enemies, dict numbers)
@cython.locals(enemy=Enemy)
cpdef object states(list enemies, dict numbers)
