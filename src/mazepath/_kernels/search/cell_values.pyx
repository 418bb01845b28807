from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit, prefer_huge_pages
from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.grid.bit_grid cimport index_of
from mazepath._kernels.grid.places cimport place_t, step
from mazepath._kernels.search.planes cimport Plane, plane_free, plane_memory
from mazepath._kernels.search.query cimport is_among, start_of
from mazepath._kernels.search.workspace cimport scratch

cdef enum:
    # Huge pages spare many faults, but a search that touches little of the map pays for whole ones.
    HUGE_PAGES_FROM = 4 << 20
    HUGE_PAGES_UP_TO = 256 << 20

cdef struct CellValues:
    Plane totals, ways


cdef void release(void* values) noexcept nogil:
    plane_free(&(<CellValues*>values).totals)
    plane_free(&(<CellValues*>values).ways)


cdef inline CellValues* values_of(Workspace* work) except NULL nogil:
    return <CellValues*>scratch(work, sizeof(CellValues), release)


cdef void* cell_memory(const Workspace* work, Plane* plane, int item_size) except NULL nogil:
    cdef Py_ssize_t size = work.grid.rows * work.grid.cols * item_size
    if size > plane.size and HUGE_PAGES_FROM <= size <= HUGE_PAGES_UP_TO:
        prefer_huge_pages(plane_memory(plane, size), size)
    return plane_memory(plane, size)


cdef double* cell_totals(Workspace* work) except NULL nogil:
    return <double*>cell_memory(work, &values_of(work).totals, sizeof(double))


cdef int32_t* cell_steps(Workspace* work) except NULL nogil:
    return <int32_t*>cell_memory(work, &values_of(work).totals, sizeof(int32_t))


cdef uint8_t* cell_ways(Workspace* work) except NULL nogil:
    return <uint8_t*>cell_memory(work, &values_of(work).ways, 1)


cdef int follow_ways(Workspace* work, const Query* query) except -1 nogil:
    """Make the route by following `cell_ways` from the start to a goal."""
    cdef const uint8_t* ways = cell_ways(work)
    cdef place_t cell = start_of(query)
    stack_push(&work.route, cell)
    while not is_among(cell, query.targets):
        worked(&work.poll, 1)
        cell += step(lowest_bit(ways[index_of(&work.grid, cell)]))
        stack_push(&work.route, cell)
    return 0
