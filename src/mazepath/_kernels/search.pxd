"""A Search is a grid and the scratch memory that one thread's queries on it reuse.

Nothing is allocated or cleared per query. A kernel fills a Plane on first use, notes each cell
it changes in the plane's Log, and undoes just those at the start of its next query. So an
interrupted search leaves nothing to tidy. A log that overflows means that the last search
touched a good share of the map, and then the plane is filled afresh.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.burst cimport Span
from mazepath._kernels.calendar cimport Calendar
from mazepath._kernels.grid cimport PADDING_ROWS, Grid, PackedGrid
from mazepath._kernels.memory cimport resized
from mazepath._kernels.places cimport place_t
from mazepath._kernels.poll cimport Poll
from mazepath._kernels.queue cimport Queue
from mazepath._kernels.stack cimport Stack


cdef enum:
    FRESH, UNSETTLED, LABELS, HEADINGS, TOTALS, TILES, ROOMS, COLUMNS, NODES, NODE_TABLE
    PLANE_COUNT

cdef enum:
    BUCKET_COUNT = 256

cdef struct Log:
    int64_t* items
    Py_ssize_t size
    Py_ssize_t capacity

cdef struct Plane:
    uint8_t* data
    Py_ssize_t size
    bint filled
    Log log

cdef struct Lattice:
    bint surveyed
    bint found   # and no diagonal step squeezes past a closed room
    bint sparse  # with few loops
    int row_parity, col_parity

cdef struct Ends:
    const place_t* places  # sorted
    Py_ssize_t count

cdef struct Search:
    Grid grid
    Poll poll
    Stack route  # the answer, from start to goal; empty if there is none
    Stack* visits  # if not NULL, the two textbook searches record each cell they enter
    Stack ends
    Queue queues[2]
    Stack buckets[BUCKET_COUNT]
    Calendar calendar
    Plane planes[PLANE_COUNT]
    Lattice lattice


cdef class Workspace:
    cdef Search search


cdef Workspace borrow(PackedGrid packed)
cdef int give_back(PackedGrid packed, Workspace workspace) except -1
cdef void switch_grid(Search* search, const Grid* grid) noexcept nogil
cdef int fill_bytes(Poll* poll, void* block, int value, Py_ssize_t size) except -1 nogil


cdef inline uint8_t* plane_memory(Plane* plane, Py_ssize_t size) except NULL nogil:
    """Return at least `size` bytes, keeping what they held."""
    if size > plane.size:
        plane.data = <uint8_t*>resized(plane.data, size, 1)
        plane.size = size
    return plane.data


cdef inline int begin_filling(Plane* plane, Py_ssize_t size, Py_ssize_t notes) except -1 nogil:
    plane.filled = False
    plane_memory(plane, size)
    if notes > plane.log.capacity:
        plane.log.items = <int64_t*>resized(plane.log.items, notes, sizeof(int64_t))
        plane.log.capacity = notes
    plane.log.size = 0
    return 0


cdef inline uint8_t* plane_bits(const Search* search, int name) noexcept nogil:
    """Return the first row of a plane that is laid out like the grid."""
    return search.planes[name].data + PADDING_ROWS * search.grid.pitch


cdef inline bint can_undo(const Plane* plane) noexcept nogil:
    return plane.filled and plane.log.size < plane.log.capacity


cdef inline void note(Log* log, int64_t item) noexcept nogil:
    if log.size < log.capacity:
        log.items[log.size] = item
        log.size += 1


cdef inline void note_all(Log* log, Span span) noexcept nogil:
    if span.size < log.capacity - log.size:
        memcpy(log.items + log.size, span.items, span.size * sizeof(int64_t))
    log.size = min(log.size + span.size, log.capacity)


cdef inline bint is_among(place_t cell, Ends ends) noexcept nogil:
    cdef Py_ssize_t middle, low = 0, high = ends.count - 1
    while low < high:
        middle = (low + high) >> 1
        if ends.places[middle] < cell:
            low = middle + 1
        else:
            high = middle
    return ends.places[low] == cell
