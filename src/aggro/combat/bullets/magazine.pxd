cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place

cdef double INFINITY


@cython.final
cdef class Round:
    cdef public double radius, life
    cdef public Py_ssize_t team
    cdef public bint steers
    cdef public int image
    cdef public double accelerate, final_speed, turn_rate, homing, homing_for
    cdef public object bullet, damage, shooter, team_name, name


@cython.final
cdef class Magazine:
    cdef public Py_ssize_t count
    cdef public list rounds
    cdef public double[::1] positions, velocities, headings, ages, lates, heights, climbs
    cdef public int[::1] images

    @cython.locals(x=Py_ssize_t, y=Py_ssize_t)
    cpdef void append(self, Round fired, Place start, Place velocity, double late)
    @cython.locals(last=Py_ssize_t, axis=Py_ssize_t)
    cpdef void remove(self, Py_ssize_t row)
    cdef void _grow(self)
