cdef extern from *:
    """
    #define aggro_each_run(run, runs) \
        for (const int *run = (const int *)PyBytes_AS_STRING(runs), \
             *end = run + PyBytes_GET_SIZE(runs) / sizeof(int); run < end; run += 2)

    static CYTHON_INLINE int aggro_append_runs(PyObject *owner, PyObject *runs, PyObject *store) {
        Py_ssize_t start = PyByteArray_GET_SIZE(store), size = 0;
        aggro_each_run(run, runs) size += run[1];
        /* Python's own growth is so slight that a large store would be copied dozens of times. */
        if (start + size >= ((PyByteArrayObject *)store)->ob_alloc
            && PyByteArray_Resize(store, (start + size) * 7 / 4) < 0) return -1;
        if (PyByteArray_Resize(store, start + size) < 0) return -1;
        char *at = PyByteArray_AS_STRING(store) + start;
        aggro_each_run(run, runs) {
            memcpy(at, (char *)owner + run[0], run[1]);
            at += run[1];
        }
        return 0;
    }

    static CYTHON_INLINE Py_ssize_t aggro_put_runs(
        PyObject *owner, PyObject *runs, PyObject *store, Py_ssize_t start
    ) {
        aggro_each_run(run, runs) {
            memcpy((char *)owner + run[0], PyByteArray_AS_STRING(store) + start, run[1]);
            start += run[1];
        }
        return start;
    }
    """
    cpdef int append_runs "aggro_append_runs"(owner, bytes runs, bytearray store) except -1
    cpdef Py_ssize_t put_runs "aggro_put_runs"(owner, bytes runs, bytearray store, Py_ssize_t start) noexcept
