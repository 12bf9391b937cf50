cimport cython

from aggro.combat.bullets.flight cimport Flight
from aggro.combat.bullets.magazine cimport Magazine, Round
from aggro.base.axes cimport Axes
from aggro.base.place cimport Place, is_one_place


@cython.final
cdef class Bullets:
    cdef object __weakref__
    cdef public Py_ssize_t dropped
    cdef Axes _axes
    cdef public Flight _flight
    cdef readonly object _level
    cdef public Py_ssize_t _limit, _sole_team
    cdef public dict _teams, _rounds
    cdef object _frames
    cdef Place _start, _velocity

    cpdef void _load(self, shot)
    cdef Round _round(self, bullet, damage, shooter, team, name)
    cdef Py_ssize_t _team(self, name) except? -1
    cpdef void _expose(self, Place place, team, owner)
    cpdef list _advance(self, double dt)
