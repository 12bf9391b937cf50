from aggro.geometry.numeric cimport floor, sqrt

cdef double _RADIANS, _LN_2

cpdef double sin(double degrees)
cpdef double cos(double degrees)
cdef double _quadrant(Py_ssize_t quarters, double x)
cpdef double atan2(double y, double x)
cdef double _atan(double slope)
cpdef double radians(double degrees)
cpdef double decay(double x)
