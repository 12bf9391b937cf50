cimport cython


@cython.locals(x=double, y=double, x0=double, y0=double, x1=double, y1=double)
cpdef tuple bounds(points)
@cython.locals(x=double, y=double, ax=double, ay=double, bx=double, by=double, twice=double)
cpdef double area(points) except? -1
@cython.locals(a=tuple, b=tuple, kept=list, reach_a=double, reach_b=double, at=Py_ssize_t)
cpdef list clip(list points, int axis, double limit, int side)
@cython.locals(a_on=double, a_off=double, b_on=double, b_off=double, share=double)
cdef double _along(tuple a, tuple b, int axis, double value) except? -1
@cython.locals(x0=double, y0=double, x1=double, y1=double, left=double, low=double, right=double, high=double)
cpdef list within(points, tuple box)
