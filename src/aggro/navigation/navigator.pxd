from aggro.base.place cimport Place
from aggro.bodies.body cimport Body


cdef class Navigator:
    cdef public Body body
    cdef public bint opens_doors
    cdef public object news

    cpdef void settle(self)
    cpdef bint observe(self, Place at, bint sized, double dt) except -1
    cpdef void catch_up(self)
    cpdef bint finish(self, double dt) except -1
    cpdef int go_to(self, double x, double y, double z, double speed, double dt, double within) except? -1
    cpdef void move(self, double dx, double dy, double speed, double dt)
    cpdef void charge(self, double dx, double dy, double speed, double dt)
    cpdef double coast_to(self, double x, double y, double speed, double within) except? -1
    cpdef bint end_coast(self) except -1
    cpdef void stop(self)
    cpdef object on_floors(self)
