from aggro.brain.agent cimport Agent

cdef int RUNNING


cdef class Memory:
    pass


cdef class Progress(Memory):
    cdef public double elapsed
    cdef public int flags


cdef class Node:
    cdef public bint resumes
    cdef public object definition, label

    cpdef object new_memory(self)
    cpdef bint is_available(self, Agent me, memory) except? -1
    cpdef void enter(self, Agent me, memory)
    cpdef int update(self, Agent me, memory, double dt) except? -1
    cpdef void exit(self, Agent me, memory)
    cpdef double coast(self, Agent me, memory) except? -1


cpdef int finish(Agent me, int status, double spare) except? -1
