cimport cython

from aggro.base.random cimport Random

cdef double INSTANT, _FLINCH_SECONDS


@cython.final
cdef class Vitals:
    cdef public object stats
    cdef public double health, floor, safe_until, flinch_until
    cdef public bint shielded

    cpdef bint is_invulnerable(self, double now) except? -1
    @cython.locals(damage=double)
    cpdef double damage_from(self, double attack, Random random) except? -1
    cpdef double take(self, double damage, double now) except? -1
    cpdef void heal(self, double amount)
