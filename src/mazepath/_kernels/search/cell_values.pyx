from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.grid.bit_grid cimport index_of
from mazepath._kernels.grid.places cimport place_t, step
from mazepath._kernels.search.planes cimport Plane, plane_free, plane_memory
from mazepath._kernels.search.query cimport is_among, start_of
from mazepath._kernels.search.workspace cimport scratch

cdef struct CellValues:
    Plane totals, ways


cdef void release(void* values) noexcept nogil:
    plane_free(&(<CellValues*>values).totals)
    plane_free(&(<CellValues*>values).ways)


cdef double* cell_totals(Workspace* work) except NULL nogil:
    cdef CellValues* values = <CellValues*>scratch(work, sizeof(CellValues), release)
    return <double*>plane_memory(&values.totals, work.grid.rows * work.grid.cols * sizeof(double))


cdef int32_t* cell_steps(Workspace* work) except NULL nogil:
    cdef CellValues* values = <CellValues*>scratch(work, sizeof(CellValues), release)
    return <int32_t*>plane_memory(&values.totals, work.grid.rows * work.grid.cols * sizeof(int32_t))


cdef uint8_t* cell_ways(Workspace* work) except NULL nogil:
    cdef CellValues* values = <CellValues*>scratch(work, sizeof(CellValues), release)
    return <uint8_t*>plane_memory(&values.ways, work.grid.rows * work.grid.cols)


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
