"""What all the searches of one thread share, and how they get memory for every cell."""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from mazepath._kernels.any_grid.graph cimport Graph, plane_size
from mazepath._kernels.any_grid.offers cimport Offer
from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.memory cimport out_of_memory, resized
from mazepath._kernels.base.stack cimport Stack, stack_free


cdef enum:
    OFFERS_AT_ONCE = 512  # and then one more cell's

cdef struct Cells:
    const int64_t* items
    Py_ssize_t count

cdef struct Work:
    const Graph* graph
    Poll poll
    Offer* offers
    Stack route


cdef inline int work_init(Work* work, const Graph* graph) except -1 nogil:
    work.graph, work.poll = graph, new_poll()
    work.offers = <Offer*>resized(NULL, OFFERS_AT_ONCE + graph.widest_fan, sizeof(Offer))
    return 0


cdef inline void work_free(Work* work) noexcept nogil:
    free(work.offers)
    stack_free(&work.route)


cdef inline void* untouched_zeros(Py_ssize_t count, Py_ssize_t size) except NULL nogil:
    """Return zeros, of which only the pages that are used cost anything."""
    cdef void* memory = calloc(count, size)
    if memory == NULL:
        out_of_memory()
    return memory


cdef inline uint8_t* copy_of_open(const Graph* graph) except NULL nogil:
    return <uint8_t*>memcpy(resized(NULL, plane_size(graph), 1), graph.open, plane_size(graph))


cdef inline bint is_among(int64_t cell, Cells ordered) noexcept nogil:
    while ordered.count > 1:
        if ordered.items[ordered.count >> 1] <= cell:
            ordered.items += ordered.count >> 1
            ordered.count -= ordered.count >> 1
        else:
            ordered.count >>= 1
    return ordered.count and ordered.items[0] == cell


cdef inline int fill_field(Work* work, void* field, int size, double value) except -1 nogil:
    """Fill a field of int8, int32 or float64, which `size` tells apart."""
    cdef int64_t i, end, begin = 0
    while begin < work.graph.cells:
        end = min(begin + (1 << 16), work.graph.cells)
        if size == 1:
            for i in range(begin, end):
                (<uint8_t*>field)[i] = <int>value
        elif size == 4:
            for i in range(begin, end):
                (<int32_t*>field)[i] = <int32_t>value
        else:
            for i in range(begin, end):
                (<double*>field)[i] = value
        worked(&work.poll, (end - begin) >> 4)
        begin = end
    return 0
