from mazepath._kernels.grid.bit_grid cimport Grid, is_flat, padded_size
from mazepath._kernels.grid.room_plan cimport RoomPlan, only_orthogonal
from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef int dead_ends(Workspace* work, const Query* query) except -1 nogil


cdef inline bint can_fill(const Grid* grid, RoomPlan plan) noexcept nogil:
    """Say whether the maze has 2x2 rooms, sites that fit 32 bits, and moves that this knows."""
    return plan.found and min(grid.rows, grid.cols) >= 4 and padded_size(grid) < 1 << 27 and (
        only_orthogonal(grid, plan) or is_flat(grid) and grid.diagonal_cost < 2
    )
