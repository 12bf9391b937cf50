cimport cython

from aggro.base.axes cimport Axes
from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place, place_of
from aggro.base.random cimport Random
from aggro.base.tuples cimport new_tuple
from aggro.bodies.body cimport Body
from aggro.combat.swing cimport Swing
from aggro.combat.vitals cimport Vitals

cdef double INSTANT


cdef class Fighter:
    cdef public Body body
    cdef public list events
    cdef public double clock, stunned_until
    cdef public bint dead, removed
    cdef public int interruptions
    cdef public Swing swing
    cdef public Vitals vitals
    cdef readonly Axes axes
    cdef public object actor, data
    cdef public Random random
    cdef public str team, tag
    cdef public Py_ssize_t id

    cpdef str pose(self)
    cpdef void put(self, at)
    cpdef Place locate(self, thing, str name)
    cpdef void emit(self, event)
    cpdef void strike(self, victim, Place place, double power, double knockback, double stun, str name)
    cpdef double take_blow(self, double power, source, Place origin, double knockback, double stun) except? -1
    cpdef double suffer(self, double amount, source, Place origin, double knockback, str cause) except? -1
    cdef object _overhead(self)
    cpdef void die(self, source)
    cpdef void alert(self, Place origin, str cause)
    cpdef void interrupt(self)
    cpdef void shut_down(self)


cdef class Handle:
    cdef object __weakref__
    cdef readonly Fighter _fighter


cpdef Fighter fighter_of(Handle actor)
