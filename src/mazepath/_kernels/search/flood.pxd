from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.queue cimport Queue
from mazepath._kernels.base.queue_bursts cimport Span
from mazepath._kernels.grid.bit_grid cimport PADDING_ROWS, Grid
from mazepath._kernels.search.planes cimport Plane
from mazepath._kernels.search.query cimport Ends
from mazepath._kernels.search.workspace cimport Workspace


cdef struct Flood:
    Queue queue
    Plane fresh
    const int64_t* fan_steps  # the order in which neighbours are queued


cdef uint8_t* fresh_cells(Workspace* work, Plane* plane) except NULL nogil
cdef Flood* start_flood(Workspace* work, Ends sources) except NULL nogil
cdef int advance_flood(Workspace* work, Flood* flood, Py_ssize_t most, Span* popped) except -1 nogil


cdef inline uint8_t* first_row(const Grid* grid, const Plane* plane) noexcept nogil:
    """Return the first row of a plane that is laid out like the grid."""
    return plane.data + PADDING_ROWS * grid.pitch
