cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.bodies.body cimport Body
from aggro.combat.fighter cimport Fighter
from aggro.perception.sight cimport Sight, View

cdef int ALERTED, DOUBTS, FAINT, IN_VIEW, SUSPICIOUS, TAUNTED, TURNED
cdef double INFINITY, INSTANT, _SMOOTHING_SECONDS


cdef class Candidate(Place):
    cdef public object thing
    cdef public Body body
    cdef public str tag, team
    cdef public bint lasting


@cython.final
cdef class Perception(Place):
    cdef public bint sees, remembers, lasting, may_watch
    cdef public double unseen, watched, distance, clearance
    cdef public object thing
    cdef public Sight sight
    cdef public int flags, _among
    cdef public double velocity_x, velocity_y, velocity_z, noticing
    cdef public double last_move, wanted_gap
    cdef public Place clue
    cdef public Py_ssize_t next_noise
    cdef public double meter_level, glimpsed_at
    cdef public bint glimpsing

    cpdef void alert(self, Place origin, Body body, bint is_blow)
    @cython.locals(target=Candidate, best=Candidate, view=View, cosine=double)
    cpdef bint look(self, Fighter me, list targets, double dt) except? -1
    @cython.locals(target=Candidate, least=double)
    cpdef double margin_among(self, Body body, list targets) except? -1
    @cython.locals(target=Candidate, nearest=Candidate)
    cpdef Candidate own_among(self, list targets)
    cdef Py_ssize_t _rank(self, Candidate target) except? -1
    cpdef bint wants(self, Fighter me, Candidate target) except? -1
    @cython.locals(view=View)
    cdef bint _prefers(self, Fighter me, Candidate target, Candidate best) except? -1
    cdef bint _outranks(self, Body body, Candidate target, Candidate best) except? -1
    cdef bint _has_reacted(self, double dt) except? -1
    cdef bint _find(self, Body body, Candidate target) except? -1
    cdef inline bint _follow(self, Body body, Candidate target, double dt) except -1
    cpdef bint track(self, Body body, Candidate target) except -1
    cdef inline bint _measure_velocity(self, Body body, double dx, double dy, double dz, double dt) except -1
    cdef bint _lose(self) except? -1


cdef double _distance(Place a, Place b) except? -1
