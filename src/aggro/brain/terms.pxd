cimport cython

from aggro.brain.agent cimport Agent
from aggro.brain.node cimport Progress

cdef double INFINITY


cdef class Term:
    cdef readonly int wakers

    cpdef double value(self, Agent me, Progress progress)


cdef class Constant(Term):
    cdef readonly double number

    cpdef double value(self, Agent me, Progress progress)


cdef class Number(Term):
    cdef int which

    cpdef double value(self, Agent me, Progress progress)


cdef class Parameter(Term):
    cdef str name

    cpdef double value(self, Agent me, Progress progress)


cdef class Trigger(Term):
    cdef str name

    cpdef double value(self, Agent me, Progress progress)


cdef class Call(Term):
    cdef object function

    cpdef double value(self, Agent me, Progress progress)


cdef class AllOf(Term):
    cdef readonly int raised, clear
    cdef readonly list others

    @cython.locals(term=Term)
    cpdef double value(self, Agent me, Progress progress)


cdef class AnyOf(Term):
    cdef int raised, clear
    cdef list others

    @cython.locals(term=Term)
    cpdef double value(self, Agent me, Progress progress)


cdef class Comparison(Term):
    cdef Term left, right
    cdef int which

    cpdef double value(self, Agent me, Progress progress)


cdef class Arithmetic(Term):
    cdef Term left, right
    cdef str sign

    cpdef double value(self, Agent me, Progress progress)
