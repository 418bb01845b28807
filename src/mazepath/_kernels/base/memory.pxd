# cython: cdivision=True
"""The one door to the allocator: sizes cannot overflow, and failure raises MemoryError."""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdlib cimport realloc
from libc.string cimport memset


cdef inline int out_of_memory() except -1 nogil:
    with gil:
        raise MemoryError


cdef inline void* resized(void* memory, Py_ssize_t count, Py_ssize_t size) except NULL nogil:
    """Return `memory`, or new memory for NULL, with room for `count` items. Failure keeps it."""
    cdef void* moved = NULL
    if 0 <= count <= PY_SSIZE_T_MAX // size:
        moved = realloc(memory, count * size if count else 1)
    if moved == NULL:
        out_of_memory()
    return moved


cdef inline void* zeroed(Py_ssize_t size) except NULL nogil:
    return memset(resized(NULL, size, 1), 0, size)


cdef inline Py_ssize_t doubled(Py_ssize_t capacity, Py_ssize_t needed) noexcept nogil:
    return max(2 * capacity, needed)
