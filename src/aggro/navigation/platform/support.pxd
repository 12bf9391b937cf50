cimport cython

from aggro.bodies.side.mover cimport Mover

cdef double _HELD_SECONDS, _PRESS_SECONDS


@cython.final
cdef class Support:
    cdef public bint floats, hangs
    cdef public double held_for, held_speed, since_jump

    @cython.locals(is_steady=bint, has_fallen=bint)
    cpdef bint is_standing(self, Mover mover, double speed, object grounded, double dt) except -1
    cpdef bint has_just_jumped(self) except -1
    cpdef bint is_thrown(self, Mover mover, double speed, double dt) except -1
    @cython.locals(is_stopped=bint)
    cpdef bint is_afloat(self, Mover mover, double rise, double dt) except -1
