cimport cython


@cython.final
cdef class Mind:
    cdef public object machine, memory, delegate
    cdef public bint busy, switched
    cdef public double spare, dt
    cdef public dict params
    cdef public list triggers, later
