cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Progress

cdef double INFINITY


cdef class Term:
    cdef readonly int when_set, when_clear
    cdef readonly double near, far

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Constant(Term):
    cdef readonly double number

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Number(Term):
    cdef readonly int which

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Parameter(Term):
    cdef readonly str name

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Trigger(Term):
    cdef readonly str name

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Call(Term):
    cdef readonly object function

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class AllOf(Term):
    cdef readonly int raised, clear
    cdef readonly list others

    @cython.locals(term=Term)
    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class AnyOf(Term):
    cdef readonly int raised, clear
    cdef readonly list others

    @cython.locals(term=Term)
    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Comparison(Term):
    cdef readonly Term left, right
    cdef readonly double limit
    cdef readonly int which

    @cython.locals(holds=bint)
    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Arithmetic(Term):
    cdef readonly Term left, right
    cdef readonly str sign

    cpdef double value(self, Agent me, Progress progress) except? -1
