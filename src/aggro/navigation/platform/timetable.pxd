cimport cython

from aggro.base.numeric cimport floor

cdef double INFINITY, _SAMPLE, _LONGEST_LAP, _SAME_LAP


@cython.final
cdef class Timetable:
    cdef public list shares
    cdef public double since, mark, rose, fell, lap, agreed
    cdef public Py_ssize_t timings

    cpdef bint is_trusted(self) except -1
    @cython.locals(is_on_time=bint, kept=Py_ssize_t)
    cpdef bint note(self, double before, double share, double slack, double dt) except -1
    cdef void _time_lap(self, bint rises, double late)
    cpdef double change(self, double seconds) except? -1
    @cython.locals(before=double, after=double, last=Py_ssize_t, index=Py_ssize_t, place=double)
    cdef double _ago(self, double seconds) except? -1
