from aggro.base.numeric cimport sqrt
from aggro.crowd.crowd_body cimport CrowdBody

cdef double _FARTHEST_WIDTHS, _LEAN, _STEADY_SECONDS

cpdef void make_way(CrowdBody me, CrowdBody other)
cpdef void step_back(CrowdBody me)
cpdef void go_round(CrowdBody me, CrowdBody blocker, double stride)
cpdef bint steady(CrowdBody me, bint hindered) except -1
cdef inline double _length(double dx, double dy) except? -1
