"""A binary heap of nodes by weight, in an array of a Ledger."""

from libc.stdint cimport int32_t

from mazepath._kernels.index.ledger cimport Ledger, grown


cdef struct Weighed:
    double weight
    int32_t node

cdef struct Heap:
    Weighed* items
    Py_ssize_t size


cdef inline int reserve(Ledger* ledger, Heap* heap, Py_ssize_t extra) except -1 nogil:
    heap.items = <Weighed*>grown(ledger, heap.items, (heap.size + extra) * sizeof(Weighed))
    return 0


cdef inline void push(Heap* heap, double weight, int32_t node) noexcept nogil:
    """Push into reserved room."""
    cdef Weighed* items = heap.items
    cdef Py_ssize_t hole = heap.size
    heap.size += 1
    while hole and weight < items[(hole - 1) >> 1].weight:
        items[hole] = items[(hole - 1) >> 1]
        hole = (hole - 1) >> 1
    items[hole].weight, items[hole].node = weight, node


cdef inline Weighed pop(Heap* heap) noexcept nogil:
    cdef Weighed* items = heap.items
    cdef Py_ssize_t hole = 0, child = 1, size = heap.size - 1
    cdef Weighed least = items[0], last = items[size]
    heap.size = size
    while child < size:
        child += items[child + 1].weight < items[child].weight
        if last.weight <= items[child].weight:
            break
        items[hole] = items[child]
        hole, child = child, 2 * child + 1
    items[hole] = last
    return least
