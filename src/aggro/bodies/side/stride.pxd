cimport cython

from aggro.base.numeric cimport ceil, floor

cdef double INFINITY, _TICKS_TO_APEX
cdef Py_ssize_t LONGEST_FLIGHT


@cython.final
cdef class Stride:
    cdef readonly double run, air, climb, jump, gravity, quick_fall, held_jump, max_fall
    cdef readonly double stopping_distance, tick, rise, grip
    cdef readonly int jumps
    cdef double _up
    cdef readonly bint is_stepped
    cdef bint _gravity_first, _rounds_down, _truncates

    cpdef double advance(self, double speed, bint held) except? -1
    cdef double _pull(self, double speed, bint held) except? -1
    cdef double _in_pixels(self, double rise) except? -1
    cpdef double rise_time(self, bint held, double limit) except? -1


@cython.final
cdef class JumpArc:
    cdef readonly double apex, leap_at
    cdef readonly int extra
    cdef readonly Py_ssize_t apex_tick
    cdef readonly bint held
    cdef Stride _stride
    cdef double _speed
    cdef list _heights

    cdef double _extend(self) except? -1
    cdef double _at(self, Py_ssize_t tick) except? -1
    cpdef Py_ssize_t ticks_down_to(self, double height) except? -1
    cpdef Py_ssize_t ticks_up_to(self, double height) except? -1
