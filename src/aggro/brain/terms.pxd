cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Progress

cdef double INFINITY


cdef class Term:
    cdef readonly int when_set, when_clear

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Constant(Term):
    cdef readonly double number

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Number(Term):
    cdef int which

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Parameter(Term):
    cdef str name

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Trigger(Term):
    cdef str name

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Call(Term):
    cdef object function

    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class AllOf(Term):
    cdef readonly int raised, clear
    cdef readonly list others

    @cython.locals(term=Term)
    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class AnyOf(Term):
    cdef int raised, clear
    cdef list others

    @cython.locals(term=Term)
    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Comparison(Term):
    cdef Term left, right
    cdef double limit
    cdef int which

    @cython.locals(holds=bint)
    cpdef double value(self, Agent me, Progress progress) except? -1


cdef class Arithmetic(Term):
    cdef Term left, right
    cdef str sign

    cpdef double value(self, Agent me, Progress progress) except? -1
