"""A binary heap of nodes by weight, in an array of a Ledger."""

from libc.stdint cimport int32_t

from mazepath._kernels.base.heap cimport Entry, sift_in, sift_out
from mazepath._kernels.index.ledger cimport Ledger, grown


cdef struct Heap:
    Entry* items
    Py_ssize_t size


cdef inline int reserve(Ledger* ledger, Heap* heap, Py_ssize_t extra) except -1 nogil:
    heap.items = <Entry*>grown(ledger, heap.items, (heap.size + extra) * sizeof(Entry))
    return 0


cdef inline void push(Heap* heap, double weight, int32_t node) noexcept nogil:
    """Push into reserved room."""
    sift_in(heap.items, heap.size, Entry(weight, node), False)
    heap.size += 1


cdef inline Entry pop(Heap* heap) noexcept nogil:
    heap.size -= 1
    return sift_out(heap.items, heap.size)
