cimport cython

from aggro.base.numeric cimport sqrt
from aggro.base.place cimport Place
from aggro.base.trig cimport atan2, cos, sin
from aggro.space.space cimport Space
from aggro.bodies.turning cimport Turning

cdef int DONE, RUNNING, _STEPS_BETWEEN_GLIDES, _TICKS_BETWEEN_WIDENINGS
cdef double INFINITY, _GRAZE, _LEVEL_DEGREES, _SHOVE_SECONDS, _STALL_SECONDS, _WIDEST_ROOM


cdef class Body(Place):
    # All that a glide touches comes first, to be in few lines of the cache.
    cdef public int coast_steps, glides_in, unreckoned
    cdef public bint is_turning, separates
    cdef public double step_x, step_y, coast_stride, coast_margin
    cdef public Py_ssize_t revision
    cdef readonly Space space
    cdef public Turning turning
    cdef public double facing_x, facing_y, way_x, way_y, way_z, coasted
    cdef public double coast_x, coast_y, coast_speed, coast_within, elbow_room, stalled
    cdef public double _room_x0, _room_y0, _room_x1, _room_y1
    cdef public bint is_coasting, coast_homes, on_floors, owned, bumped, blocked
    cdef public int mask, keeps_off, _room_mask, _widens_in
    cdef public bint harmed, held, on_cells
    cdef public double start_x, start_y, start_z, step_z, pitch, spare, shove_left
    cdef public double moved_x, moved_y, shove_x, shove_y
    cdef public int avoids, buttons, earlier_buttons
    cdef public object grounded
    cdef public double earlier_x, earlier_y, earlier_z

    cpdef void settle(self)
    cpdef bint put(self, Place at, bint sized, double dt) except -1
    cdef void _note_slip(self, double moved_x, double moved_y, double slip, double dt)
    cpdef bint is_stalled(self) except -1
    cpdef double height_toward(self, Place place) except? -1
    cpdef bint tilt(self, double pitch, double wanted, double dt) except -1
    cpdef bint begin(self) except -1
    @cython.locals(is_level=bint)
    cpdef bint coast_to(self, double x, double y, double speed, double within) except -1
    cpdef bint wake(self) except -1
    cpdef bint stop_gliding(self) except -1
    cpdef str pose(self)
    cpdef list take_harm(self)
    cpdef void shove(self, double dx, double dy)
    cpdef bint carries(self, Place other) except -1
    cpdef bint is_wading(self) except -1
    cpdef double free_share(self, double dx, double dy) except? -1
    cpdef bint bank_step(self) except -1
    cpdef bint clear_bank(self) except -1
    cpdef void stay(self)
    cpdef void charge(self, double dx, double dy, double speed, double dt)
    cpdef void be_thrown(self, double dx, double dy)
    cdef int _walking_mask(self) except -1
    cpdef bint is_jostled(self) except? -1
    cpdef void jostle(self, double dx, double dy)
    cpdef void set_facing(self, double dx, double dy)
    cpdef bint face(self, double dx, double dy, double dt) except -1
    cpdef bint is_facing(self, double dx, double dy) except? -1
    cdef bint _turn(self, double to_x, double to_y, double dt) except -1
    cpdef void move(self, double dx, double dy, double speed, double dt)
    cpdef int walk_to(self, double x, double y, double z, double speed, double dt, double within) except? -1
    cdef bint _overshot(self, double dx, double dy, double distance) except? -1
    cdef int _steer(self, double dx, double dy, double dz, double speed, double dt, double within) except? -1
    cpdef bint slide(self, double dx, double dy, double goal_distance) except -1
    cdef void _sweep(self, double dx, double dy, double goal_distance, int mask)
    cdef void _find_room(self)
    cpdef bint shares_room(self, double x, double y, int mask) except -1
    cpdef void widen_room(self, double x, double y, int mask)
    cdef void _forget_room(self)
