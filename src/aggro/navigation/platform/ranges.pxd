cimport cython

from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.stride cimport JumpArc
from aggro.bodies.side.surface cimport Surface

cdef double INFINITY
cdef int LEDGE, ONE_WAY
cdef Py_ssize_t _RISES_KEPT


@cython.final
cdef class Ranges:
    cdef readonly JumpArc falling, highest
    cdef readonly list jumps
    cdef readonly double deep, deepest, per_tick
    cdef Ground _ground
    cdef dict _farthest, _sprung, _ticks

    cpdef list jumps_at(self, double bounce)
    cpdef double range(self, JumpArc arc, double rise) except? -1
    @cython.locals(arc=JumpArc)
    cpdef double farthest(self, double bounce, double rise) except? -1
    @cython.locals(arc=JumpArc)
    cpdef double apex(self, double bounce) except? -1
    cpdef double any_range(self, double rise) except? -1
    cpdef double any_rise(self) except? -1
    cpdef double ride(self) except? -1
    @cython.locals(strongest=double)
    cdef double _strongest_spring(self) except? -1
    @cython.locals(seconds=double, is_sure=bint, is_under=bint)
    cpdef double likely_seconds(self, Surface source, Surface dest) except? -1
    @cython.locals(ticks=double)
    cdef double _flight_seconds(self, double least_rise, double most_rise, double gap) except? -1
    @cython.locals(arc=JumpArc, ticks=Py_ssize_t)
    cdef Py_ssize_t _ticks_to(self, double rise) except? -1
    @cython.locals(side=double)
    cdef bint _looks_down_on(self, Surface source, Surface dest) except? -1
    cdef bint _is_open(self, double x, double h, Surface dest) except? -1
