cdef extern from *:
    """
    static CYTHON_INLINE PyObject *aggro_fill(PyTypeObject *kind, PyObject **items, Py_ssize_t count) {
        /* Later tuples cache their hash, so they must set themselves up from a plain one. */
        const int direct = PY_VERSION_HEX < 0x030E0000;
        PyObject *made = direct ? kind->tp_alloc(kind, count) : PyTuple_New(count);
        for (Py_ssize_t at = 0; made && at < count; at++)
            PyTuple_SET_ITEM(made, at, Py_NewRef(items[at]));
        if (direct || !made) return made;
        return PyObject_CallMethod((PyObject *)&PyTuple_Type, "__new__", "ON", kind, made);
    }
    static CYTHON_INLINE PyObject *aggro_new_tuple(PyTypeObject *kind, PyObject *items) {
        return aggro_fill(kind, PySequence_Fast_ITEMS(items), PyTuple_GET_SIZE(items));
    }
    static CYTHON_INLINE PyObject *aggro_new_pair(PyTypeObject *kind, PyObject *first, PyObject *second) {
        PyObject *items[2] = {first, second};
        return aggro_fill(kind, items, 2);
    }
    """
    cpdef object new_tuple "aggro_new_tuple"(type kind, tuple items)
    cpdef object new_pair "aggro_new_pair"(type kind, first, second)
