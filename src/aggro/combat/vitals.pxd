cimport cython

from aggro.core.random cimport Random

cdef double INSTANT, _FLINCH_SECONDS


@cython.final
cdef class Vitals:
    cdef readonly object stats
    cdef public double health, floor, safe_until, flinch_until
    cdef public bint shielded

    cpdef bint is_invulnerable(self, double now)
    @cython.locals(damage=double)
    cpdef double damage_from(self, double attack, Random random)
    cpdef double take(self, double damage, double now)
    cpdef void heal(self, double amount)
