"""Which kernel fills a field: see search/choice.pxd for how the table is read."""

from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.grid.bit_grid cimport Grid, cheapest_step, index_of, move_heading, step_cost
from mazepath._kernels.grid.places cimport NOWHERE, place_at, step
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.choice cimport (
    FLAT, FOR_COSTS, FOR_MOVES, FOR_STEPS, IN_FLOATS, ONE_LENGTH, Kernel, kernels_for, run_chosen
)
from mazepath._kernels.search.exact_dijkstra cimport exact_dijkstra
from mazepath._kernels.search.query cimport MOVES, STEPS, MapQuery, field_output
from mazepath._kernels.search.rounding cimport is_faint, may_have_faint_steps, steps_within
from mazepath._kernels.search.workspace cimport WorkspaceOwner, borrow, give_back, new_workspace
from mazepath._kernels.whole_map.dijkstra_field cimport dijkstra_field
from mazepath._kernels.whole_map.flood_fields cimport flood_moves, flood_steps
from mazepath._kernels.whole_map.unreachable cimport replace_unreachable

cdef Kernel[5] KERNELS = [
    # Its name, the kernel, what it needs, and what it wants.
    Kernel("flood_steps", flood_steps, FOR_STEPS, 0),
    Kernel("scaled_steps", scaled_steps, FOR_COSTS | FLAT | ONE_LENGTH, 0),
    Kernel("flood_moves", flood_moves, FOR_MOVES | FLAT | ONE_LENGTH, 0),
    Kernel("dijkstra", dijkstra_field, IN_FLOATS, 0),
    Kernel(NULL, NULL, 0, 0),
]


cdef int fill_field(Workspace* work, const Query* query) except -1 nogil:
    run_chosen(KERNELS, work, query)
    if query.fill != -1:
        replace_unreachable(work, query)
    if query.output == MOVES and may_have_faint_steps(&work.grid):
        if has_faint_move(work, <int8_t*>query.field):
            exact_dijkstra(work, query.targets, NOWHERE, <int8_t*>query.field)
            work.answered_by = "exact_dijkstra"
    return 0


cdef int scaled_steps(Workspace* work, const Query* query) except -1 nogil:
    """Count steps into the second half of the field, and spread them over the whole as costs."""
    cdef Py_ssize_t i, done = 0, cells = work.grid.rows * work.grid.cols
    cdef double unit = cheapest_step(&work.grid)
    cdef double* costs = <double*>query.field
    cdef int32_t[1024] steps
    cdef Query counting = query[0]
    counting.output, counting.field = STEPS, <int32_t*>query.field + cells
    counting.limit, counting.forced = steps_within(&work.grid, query.limit), NULL
    run_chosen(KERNELS, work, &counting)
    while done < cells:
        memcpy(steps, <int32_t*>counting.field + done, min(1024, cells - done) * sizeof(int32_t))
        for i in range(min(1024, cells - done)):
            costs[done + i] = max(steps[i] * unit, 0) - (steps[i] < 0)
        worked(&work.poll, 128)
        done += 1024
    return 0


cdef int has_faint_move(Workspace* work, const int8_t* moves) except -1 nogil:
    """Every kernel for terrain leaves the cost to the goals in `cell_totals`."""
    cdef const Grid* grid = &work.grid
    cdef const double* totals = cell_totals(work)
    cdef Py_ssize_t row, col, index
    cdef double cost, rest
    cdef int heading
    for row in range(grid.rows):
        worked(&work.poll, grid.cols)
        for col in range(grid.cols):
            index = row * grid.cols + col
            if moves[index] >= 0 and is_faint(grid, cheapest_step(grid), totals[index]):
                heading = move_heading(grid, moves[index])
                cost = step_cost(grid, place_at(row, col), heading)
                # Beside a huge step, it is the rest of the way that gets lost.
                rest = totals[index_of(grid, place_at(row, col) + step(heading))]
                if is_faint(grid, min(cost, rest) if rest else cost, totals[index]):
                    return True
    return False


def fill_into(MapQuery query not None, out):
    """Fill `out`, whose dtype says which field is wanted."""
    cdef WorkspaceOwner owner = borrow(query.map)
    cdef uint8_t[:, ::1] memory = out.view("u1")
    cdef Query field = query.query
    field.output, field.field = field_output(out.itemsize), &memory[0, 0]
    with nogil:
        fill_field(&owner.work, &field)
    query.report(&owner.work)
    give_back(query.map, owner)


def field_kernels(MapQuery query not None, out):
    """Return, in order, the kernels that are able to answer, and whether each would be chosen."""
    cdef WorkspaceOwner owner = new_workspace(query.map)
    cdef Query field = query.query
    field.output = field_output(out.itemsize)
    return kernels_for(KERNELS, &owner.work, &field)
