"""A binary heap, least key first, in an array whose owner keeps its size and makes room."""

from libc.stdint cimport int64_t


cdef struct Entry:
    double key
    int64_t item


cdef inline void sift_in(
    Entry* heap, Py_ssize_t size, Entry entry, bint passes_equals
) noexcept nogil:
    """Add to a heap that holds `size` entries."""
    cdef Py_ssize_t hole = size
    while hole and (
        entry.key <= heap[(hole - 1) >> 1].key if passes_equals
        else entry.key < heap[(hole - 1) >> 1].key
    ):
        heap[hole] = heap[(hole - 1) >> 1]
        hole = (hole - 1) >> 1
    heap[hole] = entry


cdef inline Entry sift_out(Entry* heap, Py_ssize_t size) noexcept nogil:
    """Remove and return the least entry, which leaves `size`."""
    cdef Entry least = heap[0], last = heap[size]
    cdef Py_ssize_t hole = 0, child = 1
    while child < size:
        child += heap[child + 1].key < heap[child].key
        if last.key <= heap[child].key:
            break
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    heap[hole] = last
    return least
