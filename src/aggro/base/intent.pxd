cimport cython

from aggro.base.axes cimport Axes
from aggro.base.numeric cimport sqrt
from aggro.base.trig cimport cos, sin
from aggro.base.tuples cimport new_pair

cdef double _CREEP


@cython.final
cdef class Intent:
    cdef Axes _axes
    cdef bint _spatial
    cdef str _state, _pose
    cdef object _target, _velocity
    cdef tuple _events
    cdef Py_ssize_t _blow, _buttons, _pixels_x, _pixels_y
    cdef double _dt, _step_x, _step_y, _step_z, _way_x, _way_y, _way_z, _facing_x, _facing_y, _pitch

    cpdef void _cover_whole_call(self, tuple step, tuple pixels, Py_ssize_t earlier, bint has_stepped)
    @cython.locals(x=double, y=double)
    cpdef bint _steer_along_step(self, double speed) except -1


cpdef object facing_vec(Axes axes, double x, double y, double pitch, bint spatial)
