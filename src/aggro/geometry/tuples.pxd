cdef extern from *:
    """
    static CYTHON_INLINE PyObject *aggro_new_tuple(PyObject *kind, PyObject *items) {
    #if CYTHON_COMPILING_IN_CPYTHON && PY_VERSION_HEX < 0x030E0000
        Py_ssize_t count = PyTuple_GET_SIZE(items);
        PyObject *made = ((PyTypeObject *)kind)->tp_alloc((PyTypeObject *)kind, count);
        for (Py_ssize_t at = 0; made && at < count; at++)
            PyTuple_SET_ITEM(made, at, Py_NewRef(PyTuple_GET_ITEM(items, at)));
        return made;
    #else
        /* These tuples cache their hash, so they must set themselves up. */
        return PyObject_CallMethod((PyObject *)&PyTuple_Type, "__new__", "OO", kind, items);
    #endif
    }
    """
    cpdef object new_tuple "aggro_new_tuple"(type kind, tuple items)
