"""Recognise a classic maze (see room_plan.pxd), and count its loops."""

from libc.stdint cimport UINT64_MAX, uint64_t, uint8_t

from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.base.intrinsics cimport load64, publish
from mazepath._kernels.grid.bit_grid cimport ALWAYS, Grid, row_words
from mazepath._kernels.grid.room_plan cimport LOOPS_OUT_OF, RoomPlan, SharedPlan, plan_of
from mazepath._kernels.grid.tiles cimport every_row
from mazepath._kernels.vectors.loops cimport vector_loops


cdef inline bint squeezes_below(const Grid* grid, Py_ssize_t row) noexcept nogil:
    """Say whether a diagonal step between two walls leads from this row to the next."""
    cdef const uint8_t* bits = grid.open + row * grid.pitch
    cdef uint64_t upper, lower, squeezes = 0
    cdef Py_ssize_t byte
    for byte in range(0, grid.pitch, 7):
        upper, lower = load64(bits + byte), load64(bits + grid.pitch + byte)
        squeezes |= (upper ^ lower) & (upper ^ upper >> 1) & (lower ^ lower >> 1)
    return squeezes << 8 != 0


cdef inline int find_rooms(const Grid* grid, RoomPlan* plan, Poll* poll) except -1 nogil:
    cdef uint64_t[2] opened = [0, 0]
    cdef Py_ssize_t row, word
    cdef uint64_t cells
    cdef int pillars = 0  # the first parity of row and column at which every cell is a wall
    for row in range(grid.rows):
        cells = opened[row & 1]
        for word in range(grid.pitch >> 3 if cells != UINT64_MAX else 0):
            cells |= row_words(grid, row)[word]
        opened[row & 1] = cells
        while pillars < 4 and opened[pillars >> 1] & every_row(0x55) << (pillars & 1):
            pillars += 1
        if pillars == 4 or grid.diagonal == ALWAYS and squeezes_below(grid, row):
            return 0
        worked(poll, grid.pitch >> 3)
    plan.found, plan.row_parity, plan.col_parity = True, 1 - (pillars >> 1), 1 - (pillars & 1)
    return 0


cdef inline int count_loops(const Grid* grid, RoomPlan* plan, Poll* poll) except -1 nogil:
    """Count loops by Euler's rule: a tree has a door for each room but one, and each adds one."""
    cdef Py_ssize_t row, words = grid.pitch >> 3, count = 1
    for row in range(plan.row_parity, grid.rows, 64):
        count += vector_loops.doors_less_rooms(
            row_words(grid, row), words, plan.col_parity, min(32, (grid.rows - row + 1) >> 1)
        )
        worked(poll, 8 * words)
    cdef Py_ssize_t rooms = 1 + grid.rows * grid.cols // 4
    plan.loops = min((max(count, 0) * LOOPS_OUT_OF + rooms - 1) // rooms, LOOPS_OUT_OF)
    return 0


cdef inline int survey_rooms(const Grid* grid, Poll* poll) except -1 nogil:
    """See that `plan_of` has an answer for this map."""
    cdef SharedPlan shared
    if plan_of(grid).surveyed:
        return 0
    shared.plan = RoomPlan(False, 0, 0, 0, True)
    find_rooms(grid, &shared.plan, poll)
    if shared.plan.found:
        count_loops(grid, &shared.plan, poll)
    publish(&grid.layers.room_plan, shared.word)
    return 0
