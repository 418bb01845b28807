"""Which kernel fills a field: see search/choice.pxd for how the table is read."""

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.families.flood.field cimport flood_field
from mazepath._kernels.families.hadlock.field cimport hadlock_steps
from mazepath._kernels.families.king.field cimport king_steps
from mazepath._kernels.families.relaxation.field cimport relaxed_field
from mazepath._kernels.families.rooms.field cimport rooms_field
from mazepath._kernels.grid.bit_grid cimport ALWAYS, Grid, cheapest_step, is_flat, padded_size
from mazepath._kernels.grid.room_plan cimport (
    MOST_LOOPS_FOR_ROOMS, RoomPlan, legal_steps_are_one_length, only_orthogonal, plan_of
)
from mazepath._kernels.grid.room_survey cimport survey_rooms
from mazepath._kernels.grid.texture cimport CORRIDORS, texture_of
from mazepath._kernels.search.cell_values cimport cell_steps
from mazepath._kernels.search.choice cimport Kernel, kernels_for, run_chosen
from mazepath._kernels.search.query cimport (
    COSTS, MOVES, STEPS, WAYS, MapQuery, Output, field_output, origins_of
)
from mazepath._kernels.search.rounding cimport steps_within
from mazepath._kernels.search.unreachable cimport replace_unreachable
from mazepath._kernels.search.workspace cimport WorkspaceOwner, borrow, give_back, new_workspace
from mazepath._kernels.whole_map.steps_to_ways cimport steps_to_ways
from mazepath._kernels.whole_map.ways cimport mend_rounded_ways, pick_moves


cdef int field_table(Workspace* work, const Query* query, Kernel* kernels) except -1 nogil:
    cdef const Grid* grid = &work.grid
    survey_rooms(grid, &work.poll)
    cdef RoomPlan plan = plan_of(grid)
    cdef Output output = query.output
    cdef bint orthogonal = only_orthogonal(grid, plan), roomy = texture_of(grid) != CORRIDORS
    cdef bint even = is_flat(grid) and legal_steps_are_one_length(grid, plan)
    cdef bint int32_bits = padded_size(grid) < 1 << 28
    cdef bint by_rooms = orthogonal and plan.found and plan.loops <= MOST_LOOPS_FOR_ROOMS
    cdef double unit = cheapest_step(grid) if output == COSTS else 1
    cdef bint wide = 8 * query.limit >= unit * (grid.rows + grid.cols)
    kernels[:8] = [
        Kernel(
            "rooms_field", rooms_field,
            output == STEPS and orthogonal and plan.found and int32_bits, by_rooms and wide,
        ),
        Kernel(
            "hadlock_steps", hadlock_steps,
            output == STEPS and orthogonal and origins_of(query).count == 1, wide and roomy,
        ),
        Kernel(
            "king_steps", king_steps, output == STEPS and grid.diagonal == ALWAYS, wide and roomy
        ),
        Kernel("scaled_steps", scaled_steps, output == COSTS and even, wide),
        Kernel(
            "counted_ways", counted_ways, output >= MOVES and even and int32_bits,
            output == WAYS or by_rooms or roomy,  # corridors have few ties to break
        ),
        Kernel("flood_field", flood_field, output == STEPS or output != WAYS and even, True),
        Kernel("tile_relaxation", relaxed_field, output != STEPS, True),
        Kernel(NULL, NULL, False, False),
    ]
    return 0


cdef int fill_field(Workspace* work, const Query* query) except -1 nogil:
    run_chosen(field_table, work, query)
    if query.output == STEPS or query.output == COSTS:
        return replace_unreachable(work, query) if query.fill != -1 else 0
    # Kernels write ways, whether those or moves are wanted.
    mend_rounded_ways(work, query)
    return pick_moves(work, query) if query.output == MOVES else 0


cdef int count_steps(Workspace* work, const Query* query, int32_t* steps) except -1 nogil:
    cdef Query counting = query[0]
    counting.output, counting.field = STEPS, steps
    counting.limit, counting.forced = steps_within(&work.grid, query.limit), NULL
    return run_chosen(field_table, work, &counting)


cdef int counted_ways(Workspace* work, const Query* query) except -1 nogil:
    cdef int32_t* steps = cell_steps(work)
    count_steps(work, query, steps)
    return steps_to_ways(work, steps, <uint8_t*>query.field)


cdef int scaled_steps(Workspace* work, const Query* query) except -1 nogil:
    """Count steps into the second half of the field, and spread them over the whole as costs."""
    cdef Py_ssize_t i, done = 0, cells = work.grid.rows * work.grid.cols
    cdef double unit = cheapest_step(&work.grid)
    cdef double* costs = <double*>query.field
    cdef int32_t* counted = <int32_t*>query.field + cells
    cdef int32_t[1024] steps
    count_steps(work, query, counted)
    while done < cells:
        memcpy(steps, counted + done, min(1024, cells - done) * sizeof(int32_t))
        for i in range(min(1024, cells - done)):
            # The shift keeps a -1 without a branch, so that the loop runs in vectors.
            costs[done + i] = max(steps[i], 0) * unit + (steps[i] >> 31)
        worked(&work.poll, 128)
        done += 1024
    return 0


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
    return kernels_for(field_table, &owner.work, &field)
