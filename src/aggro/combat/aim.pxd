from aggro.base.numeric cimport sqrt

cpdef double intercept_time(double x, double y, double z, double velocity_x, double velocity_y, double velocity_z, double speed) except? -1
