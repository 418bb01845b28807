"""The least-detour search of route.pyx on a small grid, where a row is one word.

A round is one pass over the rows, from both sides towards the sink's. So a row sees what its
outer neighbour reached in this round, but only earlier rounds of its inner one, from which a
step is a detour.
"""

from libc.stdint cimport UINT64_MAX, uint64_t
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport load64
from mazepath._kernels.base.stack cimport stack_push, stack_reverse
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport col_of, place_at, place_t, row_of
from mazepath._kernels.grid.tiles cimport slide_east
from mazepath._kernels.search.query cimport Query, goal_of, start_of
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    SMALL_SIDE = 64

cdef struct Row:
    uint64_t source
    uint64_t reached
    uint64_t vertical    # reached from the row above or below
    uint64_t from_after  # reached from the east or the south

cdef struct Round:
    uint64_t east, west  # the columns that a step that way enters without a detour
    Py_ssize_t top, bottom  # of the rows that have grown


cdef inline uint64_t slide_west(uint64_t cells, uint64_t free) noexcept nogil:
    while cells >> 1 & free & ~cells:
        cells |= cells >> 1 & free
    return cells


cdef inline bint flood_row(const Grid* grid, Row* rows, Py_ssize_t at, Round* now) noexcept nogil:
    """Play a round in one row, and return whether it grew."""
    cdef uint64_t old = rows[at].reached, fresh = load64(grid.open + at * grid.pitch) & ~old
    cdef uint64_t vertical = (rows[at - 1].reached | rows[at + 1].reached) & fresh
    cdef uint64_t cells = vertical | (rows[at].source | old << 1 | old >> 1) & fresh
    cells = slide_west(slide_east(cells, fresh & now.east), fresh & now.west)
    cdef uint64_t from_west = old << 1 | cells << 1 & fresh & now.east
    cdef uint64_t from_east = cells & ~(vertical | from_west)
    cdef uint64_t from_south = vertical & rows[at + 1].reached
    rows[at].reached = old | cells
    rows[at].vertical |= vertical
    rows[at].from_after |= from_south | from_east
    now.top = min(now.top, at if cells else SMALL_SIDE)
    now.bottom = max(now.bottom, at if cells else -1)
    return cells != 0


cdef inline int flood_rows(
    Workspace* work, Row* rows, place_t source, place_t sink
) except -1 nogil:
    """Play rounds until the sink is reached or nothing grows, and return which."""
    cdef const Grid* grid = &work.grid
    cdef Py_ssize_t at, top, bottom, level = row_of(sink), col = col_of(sink)
    cdef Round now = Round(UINT64_MAX >> (63 - col), UINT64_MAX << col, 0, 0)
    now.top = now.bottom = row_of(source)
    rows[row_of(source)].source = <uint64_t>1 << col_of(source)
    while now.top <= now.bottom:
        worked(&work.poll, 8)
        top, bottom = max(now.top - 1, 0), min(now.bottom + 1, grid.rows - 1)
        now.top, now.bottom = SMALL_SIDE, -1
        for at in range(top, level):
            if not flood_row(grid, rows, at, &now) and at >= bottom:
                break
        for at in range(bottom, level, -1):
            if not flood_row(grid, rows, at, &now) and at <= top:
                break
        flood_row(grid, rows, level, &now)
        if rows[level].reached >> col & 1:
            return True
    return False


cdef inline int retrace_rows(
    Workspace* work, const Row* rows, place_t source, place_t sink
) except -1 nogil:
    cdef Py_ssize_t row = row_of(sink), col = col_of(sink), row_mask, change
    while place_at(row, col) != source:
        stack_push(&work.route, place_at(row, col))
        # A mask, all ones for a change of row, because a branch would often be mispredicted.
        row_mask = -<Py_ssize_t>(rows[row].vertical >> col & 1)
        change = 2 * <Py_ssize_t>(rows[row].from_after >> col & 1) - 1
        row, col = row + (change & row_mask), col + (change & ~row_mask)
    return stack_push(&work.route, source)


cdef inline int hadlock_rows(Workspace* work, const Query* query) except -1 nogil:
    cdef place_t start = start_of(query), goal = goal_of(query)
    cdef Row[SMALL_SIDE + 2] padded
    cdef Row* rows = &padded[1]
    # Flooding east is the quicker way.
    cdef bint from_start = col_of(start) < col_of(goal)
    cdef place_t source = start if from_start else goal, sink = goal if from_start else start
    memset(padded, 0, (work.grid.rows + 2) * sizeof(Row))
    if flood_rows(work, rows, source, sink):
        retrace_rows(work, rows, source, sink)
    if from_start:
        stack_reverse(&work.route)
    return 0
