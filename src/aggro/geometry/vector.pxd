from aggro.geometry.numeric cimport sqrt

cdef object _new

cdef Py_ssize_t _shared_size(vector, other)
cpdef object pair(x, y)
