"""A Plane is scratch memory of the size of the map, which is not cleared for each query.

A kernel fills a plane on first use, notes each cell it changes in the plane's Log, and undoes
just those at the start of its next query. So an interrupted search leaves nothing to tidy. A log
that overflows means that the last search touched a good share of the map, and then the plane is
filled afresh.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from mazepath._kernels.base.memory cimport doubled, resized
from mazepath._kernels.base.queue_bursts cimport Span


cdef struct Log:
    int64_t* items
    Py_ssize_t size
    Py_ssize_t capacity

cdef struct Plane:
    uint8_t* data
    Py_ssize_t size
    int64_t filled_for  # the workspace's grid_number, or 0
    Log log


cdef inline void plane_free(Plane* plane) noexcept nogil:
    free(plane.data)
    free(plane.log.items)


cdef inline uint8_t* plane_memory(Plane* plane, Py_ssize_t size) except NULL nogil:
    """Return at least `size` bytes, keeping what they held."""
    if size > plane.size:
        plane.data = <uint8_t*>resized(plane.data, size, 1)
        plane.size = size
    return plane.data


cdef inline uint8_t* growing_memory(Plane* plane, Py_ssize_t size) except NULL nogil:
    """Return at least `size` bytes, for an array that grows an item at a time."""
    return plane_memory(plane, doubled(plane.size, size)) if size > plane.size else plane.data


cdef inline int begin_filling(Plane* plane, Py_ssize_t size, Py_ssize_t notes) except -1 nogil:
    plane.filled_for = 0
    plane_memory(plane, size)
    if notes > plane.log.capacity:
        plane.log.items = <int64_t*>resized(plane.log.items, notes, sizeof(int64_t))
        plane.log.capacity = notes
    plane.log.size = 0
    return 0


cdef inline void note(Log* log, int64_t item) noexcept nogil:
    if log.size < log.capacity:
        log.items[log.size] = item
        log.size += 1


cdef inline void note_all(Log* log, Span span) noexcept nogil:
    if span.size < log.capacity - log.size:
        memcpy(log.items + log.size, span.items, span.size * sizeof(int64_t))
    log.size = min(log.size + span.size, log.capacity)
