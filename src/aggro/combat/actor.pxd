cimport cython

from aggro.combat.swing cimport Swing
from aggro.combat.vitals cimport Vitals
from aggro.base.intent cimport facing_vec
from aggro.base.random cimport Random
from aggro.base.axes cimport Axes
from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place, place_of
from aggro.base.trig cimport cos, sin
from aggro.base.tuples cimport new_tuple
from aggro.bodies.body cimport Body

cdef double INSTANT


cdef class Actor:
    cdef object __weakref__
    cdef public object data
    cdef readonly Axes _axes
    cdef public Body _body
    cdef public Random _random
    cdef public Vitals _vitals
    cdef public Swing _swing
    cdef public list _events
    cdef public str _team, _tag
    cdef public Py_ssize_t _id
    cdef public int _interruptions
    cdef public double _clock, _stunned_until
    cdef public bint _dead, _removed

    cpdef void _put(self, at)
    cpdef str _pose(self)
    cpdef Place _locate(self, thing, str name)
    cpdef void _emit(self, event)
    @cython.locals(other=Actor)
    cpdef void _strike(self, victim, Place place, double power, double knockback, double stun)
    cpdef double _take_blow(self, double power, source, Place origin, double knockback, double stun) except? -1
    cpdef double _suffer(self, double amount, source, Place origin, double knockback, str cause) except? -1
    cdef object _overhead(self)
    cpdef void _die(self, source)
    cpdef void _alert(self, Place origin, str cause)
    cpdef void _interrupt(self)
    cpdef void _shut_down(self)
