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
    static CYTHON_INLINE PyObject *aggro_new_tuple(PyObject *kind, PyObject *items) {
        return aggro_fill((PyTypeObject *)kind, PySequence_Fast_ITEMS(items), PyTuple_GET_SIZE(items));
    }
    static CYTHON_INLINE PyObject *aggro_new_pair(PyTypeObject *kind, PyObject *first, PyObject *second) {
        PyObject *items[2] = {first, second};
        return aggro_fill(kind, items, 2);
    }
    /* A pair of floats can be in no cycle, so the collector needn't look through a long path's. */
    static CYTHON_INLINE PyObject *aggro_pair_of_floats(PyTypeObject *kind, PyObject *x, PyObject *y) {
        PyObject *pair = aggro_new_pair(kind, x, y);
        if (pair) PyObject_GC_UnTrack(pair);
        return pair;
    }
    /* A game mostly drops a vector within a line or two. One that nothing else holds any more is
       filled in again, as zip() does with its tuples, which saves three allocations. */
    static CYTHON_INLINE PyObject *aggro_float_pair(PyTypeObject *kind, double x, double y) {
        static PyObject *kept[2];
        static int turn;
        PyObject *pair = kept[turn ^= 1], *first, *second;
        if (pair && Py_REFCNT(pair) == 1 && Py_TYPE(pair) == kind
            && Py_REFCNT(first = PyTuple_GET_ITEM(pair, 0)) == 1
            && Py_REFCNT(second = PyTuple_GET_ITEM(pair, 1)) == 1) {
            ((PyFloatObject *)first)->ob_fval = x;
            ((PyFloatObject *)second)->ob_fval = y;
            return Py_NewRef(pair);
        }
        first = PyFloat_FromDouble(x), second = PyFloat_FromDouble(y);
        pair = first && second ? aggro_new_pair(kind, first, second) : NULL;
        Py_XDECREF(first);
        Py_XDECREF(second);
    #if PY_VERSION_HEX < 0x030E0000 && !defined(Py_GIL_DISABLED)
        Py_XSETREF(kept[turn], Py_XNewRef(pair));
    #endif
        return pair;
    }
    """
    cpdef object float_pair "aggro_float_pair"(type kind, double x, double y)
    cpdef object pair_of_floats "aggro_pair_of_floats"(type kind, x, y)
    cpdef object new_tuple "aggro_new_tuple"(kind, tuple items)
    cpdef object new_pair "aggro_new_pair"(type kind, first, second)
