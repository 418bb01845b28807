"""A* for diagonal steps as long as straight ones, which gives up unless it gets there quickly.

A cell's estimate is its steps so far plus a king's steps to the sink, and a step raises that by 0,
1 or 2. Round k takes, depth first, all the cells whose estimate is k above the least. A cell with
neighbours left over waits for the next round, so nothing is queued twice over, nor sorted.

A detour near the sink costs a search of all the ground before it, and one near the source next
to nothing. So each end gets a turn as the source.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport Stack, stack_pop, stack_push, stack_reserve, stack_reverse
from mazepath._kernels.families.king.swerves cimport remove_swerves
from mazepath._kernels.grid.bit_grid cimport (
    ALWAYS, Grid, bit_of, exits, index_of, take_window, window
)
from mazepath._kernels.grid.places cimport (
    cell_of, col_of, gap, heading_of, heading_towards, place_t, row_of, step, way_back
)
from mazepath._kernels.search.cell_values cimport cell_ways, cross_off, fresh_cells
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.descent cimport follow_ways
from mazepath._kernels.search.goals cimport fewest_steps, most_steps
from mazepath._kernels.search.planes cimport note
from mazepath._kernels.search.query cimport Ends, Query, goal_of, start_of
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    TOP_ROW = 0b000_000_111
    LEFT_COLUMN = 0b001_001_001

cdef enum Outcome:
    FOUND, NO_ROUTE, GAVE_UP

cdef inline unsigned lines_within(
    int64_t offset, int64_t radius, unsigned first, int stride
) noexcept nogil:
    """Return the rows, or columns, of a window that are within `radius` of one `offset` away."""
    return (
        first * (gap(offset, -1) <= radius)
        | (first << stride) * (gap(offset, 0) <= radius)
        | (first << 2 * stride) * (gap(offset, 1) <= radius)
    )


cdef inline unsigned window_within(place_t cell, place_t sink, int64_t radius) noexcept nogil:
    return (
        lines_within(row_of(sink) - row_of(cell), radius, TOP_ROW, 3)
        & lines_within(col_of(sink) - col_of(cell), radius, LEFT_COLUMN, 1)
    )


cdef inline int search_from(
    Workspace* work, place_t source, place_t sink, int64_t most
) except -1 nogil:
    """Return the Outcome, and leave each cell's way back in `cell_ways`."""
    # Cells, with the rounds that they have waited in place of a heading.
    cdef Stack* now = &work.stacks.spare[0]
    cdef Stack* later = &work.stacks.spare[1]
    cdef uint8_t* fresh = fresh_cells(work, 0)
    cdef uint8_t* ways_back = cell_ways(work)
    cdef Grid grid = work.grid
    cdef int64_t bit, left, estimate = fewest_steps(source, sink), nearest = estimate
    cdef int64_t patience = 32 + estimate
    cdef place_t item, cell, favourite, neighbour
    cdef unsigned ways, taken
    cdef Py_ssize_t i, first
    now.size = later.size = 0
    cross_off(work, 0, source)
    stack_push(now, source)
    while now.size and estimate <= most:
        item = stack_pop(now)
        cell = cell_of(item)
        left = fewest_steps(cell, sink)
        if left == 0:
            return FOUND
        if left < nearest:  # so a search that is getting nowhere, as in a maze, ends sooner
            nearest, patience = left, patience + 10
        patience -= 1
        if patience < 0:
            return GAVE_UP
        worked(&work.poll, 1)
        bit = bit_of(&grid, cell)
        ways = window(fresh, grid.pitch, bit)
        if ways and grid.diagonal != ALWAYS:
            ways &= exits(&grid, bit)
        taken = ways & window_within(cell, sink, left - 1 + heading_of(item))
        if ways != taken:
            stack_push(later, item + 1)
        if taken:
            note(&work.planes.fresh[0].log, cell)
            take_window(fresh, grid.pitch, bit, taken)
            stack_reserve(now, 9)
            favourite, first = cell + step(heading_towards(cell, sink)), now.size
            now.size += grid.fans[taken].count
            for i in range(grid.fans[taken].count):
                neighbour = cell + grid.fan_steps[grid.fans[taken].first + i]
                ways_back[index_of(&grid, neighbour)] = way_back(neighbour)
                now.items[first + i] = cell_of(neighbour)
                if i and now.items[first + i - 1] == favourite:  # it must end up on top
                    now.items[first + i - 1] = cell_of(neighbour)
                    now.items[first + i] = favourite
        if now.size == 0:
            now, later = later, now
            estimate += 1
    return NO_ROUTE


cdef inline int king_a_star(Workspace* work, const Query* query) except -1 nogil:
    cdef place_t[2] ends = [goal_of(query), start_of(query)]
    cdef int side, outcome
    for side in range(2):
        outcome = search_from(work, ends[side], ends[1 - side], most_steps(&work.grid, query))
        if outcome == FOUND:
            follow_ways(work, ends[1 - side], Ends(&ends[side], 1))
            if side:
                stack_reverse(&work.route)
            remove_swerves(work)
        if outcome != GAVE_UP:
            return 0
    return DECLINED
