"""A route to a goal or, failing that, to the reachable cell nearest to one in a straight line.

There are two ways to find that cell. Fill all that the start can reach, and look there. Or take
the open cells nearest the goals, and flood from them: if that does not meet the start, it rules
out a pocket, and the next nearest get their turn. Either may take the whole map where the other
takes next to nothing, so they are tried in turn on a growing budget.
"""

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t
from libc.stdlib cimport qsort

from mazepath._kernels.base.interrupts cimport work_done, worked
from mazepath._kernels.base.queue cimport queue_push
from mazepath._kernels.base.queue_bursts cimport BURST, Span
from mazepath._kernels.base.stack cimport Stack, stack_push
from mazepath._kernels.families.flood.spreading cimport advance_flood, start_flood
from mazepath._kernels.grid.bit_grid cimport Grid, bit_of, has_bit, is_flat, is_open
from mazepath._kernels.grid.nearest cimport (
    Gauge, Nearest, Region, gauge_for, look_round, sweep_nearest, sweep_work
)
from mazepath._kernels.grid.places cimport EAST, NORTH, NOWHERE, SOUTH, place_t, sign, step
from mazepath._kernels.one_route.choose cimport find_best
from mazepath._kernels.one_route.goal_by_goal cimport MOST_GOALS
from mazepath._kernels.one_route.region_fill cimport fill_region
from mazepath._kernels.search.cell_values cimport cross_off, still_fresh
from mazepath._kernels.search.planes cimport plane_memory
from mazepath._kernels.search.query cimport Ends, Query, is_among, start_of
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    LEAST_BUDGET = 256  # cells
    GROWTH = 4
    CELLS_A_WORD = 2  # a fill takes as long over a word as a flood over this many cells

cdef inline bint is_surrounded(Ends goals, Py_ssize_t i) noexcept nogil:
    """Say whether a goal has four goals round it, one of which is then nearer to any other cell."""
    cdef place_t goal = goals.places[i]
    return (
        0 < i < goals.count - 1
        and goals.places[i + 1] - goals.places[i - 1] == 2 * step(EAST)
        and is_among(goal + step(NORTH), goals)
        and is_among(goal + step(SOUTH), goals)
    )


cdef inline int compare_places(const void* a, const void* b) noexcept nogil:
    return sign((<place_t*>a)[0] - (<place_t*>b)[0])


cdef inline void sort_distinct(Stack* cells) noexcept nogil:
    cdef Py_ssize_t i, count = 0
    qsort(cells.items, cells.size, sizeof(place_t), compare_places)
    for i in range(cells.size):
        if i == 0 or cells.items[i] != cells.items[count - 1]:
            cells.items[count] = cells.items[i]
            count += 1
    cells.size = count


cdef inline int nearest_cells(Workspace* work, const Query* query, Region region) except -1 nogil:
    """List the region's cells that tie for nearest to a goal. It must have a cell, and no goal."""
    cdef Gauge gauge = gauge_for(&work.grid, region, &work.poll)
    cdef Nearest nearest = Nearest(INFINITY, NOWHERE, &work.stacks.nearest)
    cdef int64_t deadline = work_done(&work.poll) + (sweep_work(&region) >> query.shrink)
    cdef Ends goals = query.targets
    cdef Py_ssize_t done = 0
    while done < goals.count and work_done(&work.poll) <= deadline:
        if not is_surrounded(goals, done):
            look_round(&gauge, &nearest, goals.places[done])
        worked(&work.poll, 1)
        done, deadline = done + 1, deadline + 4
    if done < goals.count:
        sweep_nearest(
            &gauge, goals.places + done, goals.count - done,
            <place_t*>plane_memory(&work.planes.spare[0], goals.count * sizeof(place_t)), &nearest,
            <int32_t*>plane_memory(&work.planes.spare[1], 2 * work.grid.cols * sizeof(int32_t)),
        )
    sort_distinct(nearest.ties)
    return 0


cdef inline int look_from_start(
    Workspace* work, const Query* query, int64_t budget
) except -1 nogil:
    """Return whether the budget was enough to find the nearest cells."""
    cdef Region region
    if not fill_region(work, start_of(query), budget // CELLS_A_WORD, &region):
        return False
    nearest_cells(work, query, region)
    return True


cdef inline int look_from_goals(
    Workspace* work, const Query* query, int64_t budget
) except -1 nogil:
    """Return whether the budget was enough. If not, leave the nearest cells not yet ruled out."""
    cdef const Grid* grid = &work.grid
    start_flood(work, Ends(work.stacks.goals.items, work.stacks.goals.size))
    cdef uint8_t* fresh = still_fresh(work, 0)
    cdef Region region = Region(fresh, False, 0, grid.rows - 1, 0, grid.cols - 1)
    cdef Stack* nearest = &work.stacks.nearest
    cdef int64_t deadline = work_done(&work.poll) + budget
    cdef Py_ssize_t i
    cdef Span popped
    nearest.size = 0
    while has_bit(fresh, bit_of(grid, start_of(query))):
        if work_done(&work.poll) > deadline:
            return False
        if work.queues[0].size:
            advance_flood(work, BURST, work.grid.fan_steps, &popped)
            continue
        nearest_cells(work, query, region)
        for i in range(nearest.size):
            cross_off(work, 0, nearest.items[i])
            queue_push(&work.queues[0], nearest.items[i])
    return True


cdef inline int are_cut_off(
    Workspace* work, place_t start, const Stack* goals, Region* region
) except -1 nogil:
    """Say whether a modest fill proves the goals cut off, which would spare a slow flood."""
    cdef int64_t budget = LEAST_BUDGET
    cdef bint is_whole = False
    cdef Py_ssize_t i
    while not is_whole and budget <= work.grid.rows * work.grid.cols // 8:
        is_whole = fill_region(work, start, budget // CELLS_A_WORD, region)
        worked(&work.poll, goals.size)
        for i in range(goals.size):
            if not has_bit(region.bits, bit_of(&work.grid, goals.items[i])):
                return False
        budget *= GROWTH
    return is_whole


cdef inline int route_to(Workspace* work, const Query* query, const Stack* goals) except -1 nogil:
    """Find a route to these goals, and return whether there is one."""
    cdef Query changed = query[0]
    # With a limit, a goal beyond it would pass for one that is cut off.
    changed.targets, changed.limit = Ends(goals.items, goals.size), INFINITY
    work.route.size = 0
    if goals.size:
        find_best(work, &changed)
    return work.route.size > 0


cdef inline int closest_route(Workspace* work, const Query* query) except -1 nogil:
    cdef Stack* open_goals = &work.stacks.goals
    cdef Stack* nearest = &work.stacks.nearest
    cdef int64_t budget = max(LEAST_BUDGET >> query.shrink, 2)
    cdef int64_t cells = work.grid.rows * work.grid.cols
    cdef place_t tried = NOWHERE
    cdef Region region
    cdef Py_ssize_t i
    open_goals.size = 0
    for i in range(query.targets.count):
        if is_open(&work.grid, query.targets.places[i]):
            stack_push(open_goals, query.targets.places[i])
    if open_goals.size > MOST_GOALS and are_cut_off(work, start_of(query), open_goals, &region):
        nearest_cells(work, query, region)
        return route_to(work, query, nearest)
    if route_to(work, query, open_goals):
        return 0
    while budget <= cells // 16:
        if look_from_start(work, query, budget) or look_from_goals(work, query, budget):
            return route_to(work, query, nearest)
        # Neither is a small pocket, so they are likely joined, and an aimed search is the quicker.
        if budget >= cells // 256 and is_flat(&work.grid) and nearest.size:
            if nearest.items[0] != tried and route_to(work, query, nearest):
                return 0
            tried = nearest.items[0]
        budget *= GROWTH
    look_from_start(work, query, INT64_MAX)
    return route_to(work, query, nearest)
