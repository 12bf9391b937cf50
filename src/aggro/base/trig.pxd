from aggro.base.numeric cimport floor, sqrt

cdef double _RADIANS, _LN_2

cpdef double sin(double degrees) except? -1
cpdef double cos(double degrees) except? -1
cdef double _quadrant(Py_ssize_t quarters, double x) except? -1
cpdef double atan2(double y, double x) except? -1
cdef double _atan(double slope) except? -1
cpdef double radians(double degrees) except? -1
cpdef double decay(double x) except? -1
