cimport cython

cdef int STEP, WALL


@cython.final
cdef class Span:
    cdef public double x0, x1, h0, slope
    cdef public bint safe
    cdef public list one_way
    cdef public double bounce, center, rim
    cdef public int platform

    @cython.locals(part=Span, a=double, b=double)
    cpdef Span part(self, double x0, double x1)
    cpdef void take_sort(self, Span other)
    @cython.locals(is_same_stop=bint)
    cpdef bint is_like(self, Span other) except -1
    cpdef double height(self, double x) except? -1


@cython.final
cdef class Surface:
    cdef readonly list spans, one_way
    cdef readonly bint upright, safe
    cdef readonly double low, high, left, right, bottom, top
    cdef public int low_end, high_end
    cdef public Py_ssize_t number
    cdef public double bounce, center, rim
    cdef public int platform
    cdef public bint moves

    @cython.locals(span=Span)
    cpdef void move_to(self, double center, double half_length, double h)
    @cython.locals(span=Span)
    cdef void _measure(self)
    @cython.locals(span=Span)
    cpdef Span span_at(self, double x)
    cpdef double height(self, double at) except? -1
    cpdef double x_at(self, double at) except? -1
    cpdef double clamp(self, double at, double inset) except? -1
    cpdef double secure(self, double at, double inset) except? -1
    cpdef double nearest(self, double x, double h) except? -1
    cpdef double squared_distance(self, double x, double h) except? -1
    cpdef double end(self, double side) except? -1
    cpdef int beyond(self, double side) except? -1
    @cython.locals(span=Span)
    cpdef tuple shape(self)


@cython.final
cdef class Link:
    cdef public Surface source, dest
    cdef public int kind
    cdef public double start, end, aim, then, pace, cost, drop, run_up
    cdef public Py_ssize_t switch
    cdef public bint held, grab, tight, fresh
    cdef public int extra
    cdef public double leap_at

    @cython.locals(link=Link)
    cpdef Link toward(self, Surface dest, double end)
