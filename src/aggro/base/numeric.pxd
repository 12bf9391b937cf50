cdef extern from "<math.h>":
    cpdef double sqrt(double x)

cdef extern from *:
    """
    static CYTHON_INLINE Py_ssize_t aggro_floor(double x) {
        Py_ssize_t whole = (Py_ssize_t)x;
        return whole - (x < (double)whole);
    }
    #define aggro_ceil(x) (-aggro_floor(-(x)))
    """
    cpdef Py_ssize_t floor "aggro_floor"(double x)
    cpdef Py_ssize_t ceil "aggro_ceil"(double x)
