cimport cython

from aggro.combat.actor cimport Actor
from aggro.geometry.axes cimport Axes
from aggro.geometry.place cimport Place, is_one_place, rect_of
from aggro.senses.awareness cimport Candidate


@cython.final
cdef class Commons:
    cdef readonly object level, seed
    cdef public object jump_graphs
    cdef readonly Axes axes
    cdef readonly Place place
    cdef public Py_ssize_t spawned
    cdef bint _had_short_frame
    cdef list _pool, _targets
    cdef set _seen_types, _warned

    @cython.locals(seconds=double)
    cpdef double frame_time(self, dt, double longest)
    cpdef bint read(self, Place place, thing, str name, double dx, double dy)
    cpdef list read_targets(self, target, bint tagged, double dx, double dy)
    @cython.locals(candidate=Candidate)
    cdef Py_ssize_t _read_target(self, Py_ssize_t count, thing, bint tagged, double dx, double dy)
    cdef void _keep(self, Py_ssize_t count)


cpdef bint stand_in(Candidate candidate, Actor actor)
