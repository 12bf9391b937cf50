cimport cython

from aggro.base.numeric cimport floor, sqrt
from aggro.bodies.side.ground cimport Ground
from aggro.bodies.side.mover cimport Mover
from aggro.bodies.side.surface cimport Surface
from aggro.space.grid.piece cimport Piece

cdef double INFINITY
cdef int HAZARD, LADDER, ONE_WAY, _EMPTY, _CLEAR, _TOUCHED, _WALL
cdef Py_ssize_t _FLIGHT_WORK, _CLEAR_TICK_WORK, _SHAPE_WORK, _FULL_TICK_WORK, _SPEEDS_KEPT


@cython.final
cdef class Flights:
    cdef readonly Mover mover
    cdef public double left, right, low
    cdef public Py_ssize_t work
    cdef Ground _ground
    cdef int _layers
    cdef tuple _steps
    cdef double _to_wall

    @cython.locals(landed=bint)
    cpdef bint fly_out(self, double lowest, Py_ssize_t limit) except? -1
    @cython.locals(steps=dict, next_speed=double, dh=double, dx=double, x=double, h=double, to_x=double, to_h=double, speed=double, drift=double, peak=double, slowed=double, left=double, right=double, low=double, high=double, ticks=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, bottom=Py_ssize_t, top=Py_ssize_t, has_fixtures=bint, is_over=bint)
    cdef bint _skim(self, double lowest, Py_ssize_t limit) except? -1
    cdef tuple _step_from(self, double speed, dict steps)
    @cython.locals(stop=Surface)
    cdef bint _meets_fixture(self, double x, double h, double dx, double dh) except? -1
    @cython.locals(level=Py_ssize_t, row=Py_ssize_t, index=Py_ssize_t, stop=Py_ssize_t, layers=int, is_up=bint)
    cdef int _look(self, Py_ssize_t first, Py_ssize_t last, Py_ssize_t bottom, Py_ssize_t top, double x, double h, double dx, double dh) except? -1
    @cython.locals(piece=Piece, is_box=bint)
    cdef int _meet_pieces(self, Py_ssize_t index, double x, double h, double dx, double dh) except? -1
    @cython.locals(is_ahead=bint, is_crossed=bint)
    cdef int _meet(self, int layers, bint is_box, double left, double width, double low, double height, double dx, double dh) except? -1
