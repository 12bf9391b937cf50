cimport cython

from aggro.combat.bullets.hitboxes cimport Hitbox, Hitboxes
from aggro.combat.bullets.magazine cimport Magazine, Round
from aggro.base.random cimport Random
from aggro.base.axes cimport Axes
from aggro.base.numeric cimport ceil, sqrt
from aggro.base.place cimport Place
from aggro.base.trig cimport atan2, cos, sin
from aggro.space.space cimport Space

cdef double LARGEST, _SLICES_A_SECOND
cdef Py_ssize_t _SAMPLES
cdef object _new


@cython.final
cdef class Flight:
    cdef public Magazine magazine
    cdef readonly Hitboxes bodies
    cdef public Random random
    cdef public double x0, y0, x1, y1
    cdef public bint spatial
    cdef Axes _axes
    cdef Space _space
    cdef public int _mask
    cdef bint _walled
    cdef readonly list origins
    cdef list _hits, _fragments

    @cython.locals(row=Py_ssize_t, fired=Round, flying=bint)
    cpdef list advance(self, double dt, list fragments)
    @cython.locals(row=Py_ssize_t, found=Py_ssize_t, fired=Round)
    cpdef tuple threat_to(self, Place body, team, double age, double seconds)
    @cython.locals(row=Py_ssize_t, samples=Py_ssize_t, sample=Py_ssize_t, fired=Round, total=double, most=double)
    cdef double _usual_reach(self, double dt) except? -1
    cdef inline bint _move(self, Py_ssize_t row, Round fired, double seconds) except? -1
    cdef double _clear_share(self, double x, double y, double dx, double dy) except? -1
    cdef double _clear_share_3d(self, double x, double y, double z, double dx, double dy, double dz) except? -1
    cdef bint _is_on_course(self, Py_ssize_t row, Place body, double time) except -1
    cdef bint _has_left(self, double x, double y, double dx, double dy, double radius) except? -1
    cdef void _strike(self, Py_ssize_t row, Round fired, double seconds)
    @cython.locals(slices=Py_ssize_t, index=Py_ssize_t)
    cdef bint _curve(self, Py_ssize_t row, Round fired, double age, double seconds) except? -1
    cdef double _turn(self, Py_ssize_t row, Round fired, double age, double seconds) except? -1
    @cython.locals(x=Py_ssize_t, y=Py_ssize_t)
    cdef void _steer(self, Py_ssize_t row, Round fired, double along, double across, double seconds)
    cdef void _split(self, Py_ssize_t row, Round fired, double late)
