from aggro.base.numeric cimport sqrt
from aggro.base.tuples cimport new_pair, new_tuple

cdef Py_ssize_t _shared_size(vector, other) except? -1
