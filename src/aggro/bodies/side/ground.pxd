cimport cython

from aggro.base.numeric cimport floor
from aggro.space.grid.cells cimport Cells
from aggro.space.grid.probe cimport Probe
from aggro.bodies.side.stride cimport Stride
from aggro.bodies.side.surface cimport Span, Surface
from aggro.bodies.side.surface_index cimport SurfaceIndex
from aggro.bodies.side.floor_scan cimport FloorScan

cdef double INFINITY
cdef Py_ssize_t SECTION
cdef int HAZARD, JOIN, LADDER, LEDGE, ONE_WAY, WALL


@cython.final
cdef class Ground:
    cdef readonly Probe probe
    cdef readonly Cells cells
    cdef readonly Stride stride
    cdef readonly double up, half_w, half_h, nudge, step, margin, pit, left, right
    cdef readonly int solid
    cdef readonly Py_ssize_t revision
    cdef readonly tuple bounds
    cdef tuple _changes, _window
    cdef object _reader
    cdef readonly Surface crossed
    cdef readonly object decks
    cdef FloorScan _scan
    cdef dict _extents, _sections, _steep, _tracks
    cdef readonly SurfaceIndex index

    cpdef void catch_up(self)
    cpdef list section(self, Py_ssize_t number)
    @cython.locals(surface=Surface, left=double, right=double, first=double, last=double, is_cut_off=bint)
    cdef void _store(self, Py_ssize_t number, list surfaces)
    @cython.locals(number=Py_ssize_t)
    cpdef bint has_steep_slope(self, double left, double right) except -1
    @cython.locals(surface=Surface, other=Surface, row=Py_ssize_t)
    cdef list _finish(self, reading)
    @cython.locals(other=Surface)
    cdef int _beyond(self, Surface surface, double side, dict rows) except? -1
    @cython.locals(other=Surface, number=Py_ssize_t)
    cdef Surface _known(self, Surface surface)
    cpdef list stops_of(self, int platform)
    cpdef tuple track_bounds(self, int platform)
    cdef tuple _track(self, int platform)
    cpdef Surface next_floor(self, Surface surface, double side)
    @cython.locals(surface=Surface, best=Surface)
    cpdef Surface floor_at(self, double x, double h, double wide, double high)
    @cython.locals(surface=Surface, level_with=bint)
    cpdef Surface ladder_at(self, double x, double h, double wide, double high)
    @cython.locals(surface=Surface, span=Span)
    cpdef double crossing(self, double x, double h, double dx, double dh, tuple stops) except? -1
    cdef double _crossing(self, Span span, double x, double h, double dx, double dh) except? -1
    cpdef double sweep(self, double x, double h, double dx, double dh) except? -1
    cpdef bint meets_hazard(self, double x, double h, double dx, double dh, double margin) except? -1
    cpdef bint stands_on_hazard(self, double x, double h) except? -1
    cpdef double y_of(self, double h) except? -1
    cpdef double h_of(self, double y) except? -1
