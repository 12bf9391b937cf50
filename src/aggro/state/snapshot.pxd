cimport cython

from aggro.state.c_fields cimport append_runs, put_runs

cdef dict _LAYOUTS
cdef object _LIST


@cython.final
cdef class Layout:
    cdef bytes runs
    cdef tuple shallow, deep, parts, converters
    cdef bint is_thing
    cdef object mend

cdef Layout _layout_of(cls)


@cython.final
cdef class Capture:
    cdef tuple _apart
    cdef list _values, _converted
    cdef readonly list things
    cdef bytearray _numbers
    cdef set _seen
    cdef object _encoder, _decoder

    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, index=Py_ssize_t)
    cdef bint _add(self, owner, Layout layout) except -1
    cdef bint _convert(self, owner, Layout layout) except -1
    @cython.locals(layout=Layout, cls=object)
    cdef void _follow(self, value)
    cdef bint _is_new(self, thing) except -1
    @cython.locals(layout=Layout, at=Py_ssize_t, start=Py_ssize_t, turn=Py_ssize_t)
    cpdef void put_back(self)
    @cython.locals(count=Py_ssize_t)
    cdef Py_ssize_t _put_slots(self, owner, Layout layout, Py_ssize_t at) except -1
