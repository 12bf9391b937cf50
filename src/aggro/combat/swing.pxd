cimport cython

from aggro.combat.vitals cimport Vitals
from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.base.trig cimport cos
from aggro.bodies.body cimport Body

cdef double INFINITY, INSTANT
cdef int READY, WINDING_UP, RECOVERING


@cython.final
cdef class Weapon:
    cdef readonly double reach, cooldown, windup, recovery, timeout, cosine, half_width, damage
    cdef readonly Py_ssize_t combo
    cdef readonly bint animated
    cdef readonly str name

    cpdef double power(self, Vitals vitals) except? -1
    cpdef bint reaches(self, Body body, Place target) except? -1


@cython.final
cdef class Swing:
    cdef public int phase
    cdef public Py_ssize_t blow
    cdef public double due, ready_at
    cdef public bint signaled, ended

    cpdef bint is_winding_up(self) except -1
    cpdef void start(self, Weapon weapon, double moment)
    cpdef bint lands(self, Weapon weapon, double now) except? -1
    cpdef bint ends(self, Weapon weapon, double now) except? -1
    cpdef void cancel(self)
