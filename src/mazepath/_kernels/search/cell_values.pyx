from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.grid.bit_grid cimport index_of, move_heading
from mazepath._kernels.grid.places cimport place_t, step
from mazepath._kernels.search.planes cimport Plane, plane_free, plane_memory
from mazepath._kernels.search.query cimport is_among, start_of
from mazepath._kernels.search.workspace cimport scratch

cdef struct CellValues:
    Plane totals, moves


cdef void release(void* values) noexcept nogil:
    plane_free(&(<CellValues*>values).totals)
    plane_free(&(<CellValues*>values).moves)


cdef double* cell_totals(Workspace* work) except NULL nogil:
    cdef CellValues* values = <CellValues*>scratch(work, sizeof(CellValues), release)
    return <double*>plane_memory(&values.totals, work.grid.rows * work.grid.cols * sizeof(double))


cdef int8_t* cell_moves(Workspace* work) except NULL nogil:
    cdef CellValues* values = <CellValues*>scratch(work, sizeof(CellValues), release)
    return <int8_t*>plane_memory(&values.moves, work.grid.rows * work.grid.cols)


cdef int follow_moves(Workspace* work, const Query* query) except -1 nogil:
    """Make the route by following `cell_moves` from the start to a goal."""
    cdef const int8_t* moves = cell_moves(work)
    cdef place_t cell = start_of(query)
    stack_push(&work.route, cell)
    while not is_among(cell, query.targets):
        worked(&work.poll, 1)
        cell += step(move_heading(&work.grid, moves[index_of(&work.grid, cell)]))
        stack_push(&work.route, cell)
    return 0
