cimport cython

from aggro.base.numeric cimport sqrt
from aggro.navigation.grid.budget cimport PathBudget
from aggro.navigation.grid.flow cimport FlowField
from aggro.navigation.grid.pathfinder cimport Pathfinder, length_of
from aggro.navigation.grid.navgrid cimport NavGrid
from aggro.navigation.grid.search cimport GridSearch
from aggro.bodies.body cimport Body
from aggro.navigation.navigator cimport Navigator

cdef int DOOR, DONE, FAILED, RUNNING, _LOOK_AHEAD, _MOST_SETBACKS, _STRAIGHTENED, _ERRAND_WORK
cdef double INFINITY, _RETRY_SECONDS, _NEAR_TILES, _FAR_TILES, _CLEARLY_BETTER


cdef class GridNavigator(Navigator):
    cdef readonly Pathfinder paths
    cdef public list corners
    cdef public bint straight_on, has_way, partial, _is_exact
    cdef public int _waited, _setbacks, _raw
    cdef public double _corner_x, _corner_y, _goal_x, _goal_y, _age, _slack
    cdef public GridSearch _search

    cpdef void settle(self)
    cpdef void stop(self)
    cdef void _go_straight(self)
    cpdef int go_to(self, double x, double y, double z, double speed, double dt, double within) except? -1
    cpdef double coast_to(self, double x, double y, double speed, double within) except? -1
    cpdef bint end_coast(self) except -1
    @cython.locals(corner_x=double, corner_y=double)
    cdef int _turn_corners(self, double x, double y, double z, double speed, double dt) except? -1
    cdef void _head_along(self, list corners)
    cdef double _height_at(self, double corner_x, double corner_y, double x, double y, double z) except? -1
    @cython.locals(budget=PathBudget)
    cdef void _plan(self, double x, double y, double speed, double within)
    @cython.locals(budget=PathBudget)
    cdef bint _find_way(self, double x, double y, double distance, double within, double slack) except? -1
    cdef void _fit(self)
    cdef void _cut_corners(self, list corners)
    @cython.locals(search=GridSearch)
    cdef bint _go_round(self, PathBudget budget, double x, double y, double slack) except? -1
    cdef bint _is_on_shared_grid(self) except? -1
    cdef bint _turn_exact(self) except? -1
    @cython.locals(field=FlowField)
    cdef FlowField _field_to(self, PathBudget budget, NavGrid grid, list nodes, tuple goal, double slack, double longest)
    cdef bint _is_walled_in(self, PathBudget budget, FlowField field, list nodes) except? -1
    cdef bint _end_at(self, list points, tuple goal) except? -1
    @cython.locals(field=FlowField, longest=double, has_way=bint)
    cdef bint _begin(self, PathBudget budget, double x, double y, double slack) except? -1
    cdef double _allowance(self, PathBudget budget) except? -1
    cdef void _follow(self, PathBudget budget, FlowField field, Py_ssize_t node, tuple start, tuple last, tuple goal, double x, double y)
    @cython.locals(x=double, y=double)
    cdef bint _keeps_corner(self, FlowField field, tuple corner, double best) except? -1
    cdef bint _resume(self, PathBudget budget, GridSearch search, double x, double y) except? -1
    cdef list _old_route_or(self, list points)
    @cython.locals(end_x=double, end_y=double)
    cdef void _take(self, list points, bint partial, double x, double y)


@cython.locals(ax=double, ay=double, x=double, y=double, bx=double, by=double)
cdef list _bends_in(list points)
cdef double _length(double dx, double dy) except? -1
