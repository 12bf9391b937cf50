from cpython.list cimport PyList_GET_ITEM

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define aggro_fetch(start) __builtin_prefetch(start)
    #else
    #define aggro_fetch(start) ((void)0)
    #endif
    #define aggro_fetch3(start) \
        (aggro_fetch(start), aggro_fetch((char *)(start) + 64), aggro_fetch((char *)(start) + 128))
    #define aggro_fetch6(start) (aggro_fetch3(start), aggro_fetch3((char *)(start) + 192))
    """
    void fetch_line "aggro_fetch"(void *start)
    void fetch_three_lines "aggro_fetch3"(void *start)
    void fetch_six_lines "aggro_fetch6"(void *start)


cpdef inline void prefetch_item(list items, Py_ssize_t index) noexcept:
    if index < len(items):
        fetch_line(<char *>PyList_GET_ITEM(items, index) + 8)
        fetch_line(<char *>PyList_GET_ITEM(items, index) + 60)
