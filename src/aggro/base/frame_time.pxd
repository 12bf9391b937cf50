cimport cython


@cython.final
cdef class FrameTime:
    cdef public bint trusted
    cdef int _long_ones

    @cython.locals(seconds=double)
    cpdef double read(self, dt, double longest, Py_ssize_t readers=*) except? -1
