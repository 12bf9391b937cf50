cimport cython

from aggro.combat.fighter cimport Fighter, Handle, fighter_of
from aggro.base.frame_time cimport FrameTime
from aggro.base.axes cimport Axes
from aggro.base.place cimport Place, is_one_place
from aggro.navigation.grid.budget cimport PathBudget
from aggro.perception.perception cimport Candidate


@cython.final
cdef class Crowd:
    cdef public object seed
    cdef readonly object level
    cdef public object world
    cdef readonly Axes axes
    cdef public PathBudget budget
    cdef readonly Place place
    cdef public object noises
    cdef public Py_ssize_t spawned, cell_ticks, noises_told
    cdef public list targets, tracked
    cdef readonly object rounds  # With its type, every change to separation would rebuild all.
    cdef readonly dict cell_holders
    cdef public dict cell_fields
    cdef public int stops_shots
    cdef public bint has_factions, has_stepped
    cdef FrameTime _frames
    cdef double _shift_x, _shift_y
    cdef list _known, _pool
    cdef set _warned

    cpdef void begin_step(self, double dt, Py_ssize_t enemies)
    @cython.locals(seconds=double)
    cpdef double frame_time(self, dt, double longest) except? -1
    cpdef bint read(self, Place place, thing, str name, double dx, double dy) except? -1
    @cython.locals(things=list)
    cpdef list read_targets(self, target, bint tagged, double dx, double dy)
    @cython.locals(all_tuples=bint)
    cdef void _read_each(self, list things, bint tagged)
    cdef bint _read_target(self, Candidate candidate, thing, bint tagged) except? -1


cpdef bint stand_in(Candidate candidate, Fighter fighter) except? -1
