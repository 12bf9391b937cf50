cimport cython


@cython.final
cdef class Fixtures:
    cdef public tuple springs, tracks
    cdef public list positions
    cdef object _record_edit

    @cython.locals(last_y=double)
    cpdef bint move(self, Py_ssize_t number, object track, double x, double y) except -1


@cython.locals(ax=double, ay=double, bx=double, by=double)
cpdef double share_of(object track, double x, double y) except? -1
@cython.locals(ax=double, ay=double, bx=double, by=double)
cpdef double distance_off(object track, double x, double y) except? -1
