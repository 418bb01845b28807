"""What a cell sees: the cells that a line reaches before any wall or node.

A line has two legs: see grid/legs.pxd. A `spot` is a cell's bit in the padded grid.
"""

from libc.stdint cimport int32_t, int64_t, uint64_t

from mazepath._kernels.base.intrinsics cimport highest_bit, lowest_bit
from mazepath._kernels.base.stack cimport Stack, stack_push
from mazepath._kernels.grid.bit_grid cimport (
    NEVER, PADDING_ROWS, Grid, bit_at, bit_of, bit_step, exits, has_terrain, window_bit
)
from mazepath._kernels.grid.legs cimport Legs, legs_between
from mazepath._kernels.grid.places cimport (
    EAST, NORTH, SOUTH, WEST, col_of, col_step, opposite, place_t, row_of, row_step, step
)
from mazepath._kernels.grid.tiles cimport count_bits
from mazepath._kernels.index.tables cimport Tables


cdef inline int64_t spot_of(const Grid* grid, place_t cell) noexcept nogil:
    return bit_of(grid, cell) + bit_at(grid, PADDING_ROWS, 0)


cdef inline int64_t column_spot_of(const Grid* grid, place_t cell) noexcept nogil:
    """Columns follow each other with one stop between them."""
    return col_of(cell) * (grid.rows + 1) + row_of(cell) + 1


cdef inline bint is_set(const uint64_t* bits, int64_t spot) noexcept nogil:
    return bits[spot >> 6] >> (spot & 63) & 1


cdef inline int32_t reading_order(const Tables* tables, int64_t spot) noexcept nogil:
    """Return how many nodes come before this spot."""
    cdef uint64_t earlier = tables.node_bits[spot >> 6] & ((<uint64_t>1 << (spot & 63)) - 1)
    return tables.nodes_before[spot >> 6] + count_bits(earlier)


cdef struct Eye:
    # A cell, with its bits in the two planes of stops, so that a step is three additions.
    place_t cell
    int64_t spot, column_spot


cdef inline Eye eye_at(const Grid* grid, place_t cell) noexcept nogil:
    return Eye(cell, spot_of(grid, cell), column_spot_of(grid, cell))


cdef inline Eye stride_of(const Grid* grid, int heading) noexcept nogil:
    cdef int64_t down_columns = col_step(heading) * (grid.rows + 1) + row_step(heading)
    return Eye(step(heading), bit_step(grid, heading), down_columns)


cdef inline Py_ssize_t to_next_stop(const uint64_t* stops, int64_t spot) noexcept nogil:
    cdef int64_t word = (spot + 1) >> 6
    cdef uint64_t ahead = stops[word] >> ((spot + 1) & 63)
    if ahead:
        return 1 + lowest_bit(ahead)
    word += 1
    while not stops[word]:
        word += 1
    return 64 * word + lowest_bit(stops[word]) - spot


cdef inline Py_ssize_t to_last_stop(const uint64_t* stops, int64_t spot) noexcept nogil:
    cdef int64_t word = (spot - 1) >> 6
    cdef uint64_t behind = stops[word] << (-spot & 63)
    if behind:
        return 64 - highest_bit(behind)
    word -= 1
    while not stops[word]:
        word -= 1
    return spot - 64 * word - highest_bit(stops[word])


cdef inline Py_ssize_t to_stop(const Tables* tables, Eye eye, int heading) noexcept nogil:
    """Return the number of steps, by a straight heading, to the first wall or node."""
    if heading == EAST:
        return to_next_stop(tables.row_stops, eye.spot)
    if heading == WEST:
        return to_last_stop(tables.row_stops, eye.spot)
    if heading == SOUTH:
        return to_next_stop(tables.column_stops, eye.column_spot)
    return to_last_stop(tables.column_stops, eye.column_spot)


cdef inline bint may_step(const Grid* grid, place_t cell, int heading) noexcept nogil:
    return exits(grid, bit_of(grid, cell)) & window_bit(heading) != 0


cdef inline int note_node(
    const Grid* grid, const Tables* tables, Eye eye, int heading, Py_ssize_t steps, Stack* seen
) except -1 nogil:
    """Note the stop that lies so far off, if it is a node."""
    cdef Eye stride = stride_of(grid, heading)
    if is_set(tables.node_bits, eye.spot + steps * stride.spot):
        stack_push(seen, eye.cell + steps * stride.cell)
    return 0


cdef inline Py_ssize_t look_both_ways(
    const Grid* grid, const Tables* tables, Eye eye, int heading, int left, int right,
    const Py_ssize_t* stops, Stack* seen,
) except -1 nogil:
    """Walk a first leg, and look along the two second legs from each of its cells.

    A look counts only if it stops sooner than all before it. Whatever lies further off is as
    well reached by way of the node or corner that stopped one of those.
    """
    cdef Eye stride = stride_of(grid, heading)
    cdef Py_ssize_t walked = 0, left_stop = stops[left], right_stop = stops[right]
    cdef Py_ssize_t to_left = left_stop, to_right = right_stop
    # With both sides clear, only the cell ahead can bar a step.
    while to_left > 1 and to_right > 1 or may_step(grid, eye.cell, heading):
        eye = Eye(
            eye.cell + stride.cell, eye.spot + stride.spot, eye.column_spot + stride.column_spot
        )
        walked += 1
        if is_set(tables.row_stops, eye.spot):
            if heading & 1:
                note_node(grid, tables, eye, heading, 0, seen)
            break
        to_left, to_right = to_stop(tables, eye, left), to_stop(tables, eye, right)
        if to_left < left_stop:
            left_stop = to_left
            note_node(grid, tables, eye, left, to_left, seen)
        if to_right < right_stop:
            right_stop = to_right
            note_node(grid, tables, eye, right, to_right, seen)
    return walked


cdef inline Py_ssize_t look_around(
    const Grid* grid, const Tables* tables, place_t cell, Stack* seen
) except -1 nogil:
    """Replace what `seen` holds with the places of the nodes in sight. Return the work done."""
    cdef Eye eye = eye_at(grid, cell)
    cdef Py_ssize_t[8] stops
    cdef Py_ssize_t work = 4
    cdef int heading
    seen.size = 0
    for heading in range(0, 8, 2):
        stops[heading] = to_stop(tables, eye, heading)
        note_node(grid, tables, eye, heading, stops[heading], seen)
    # Each heading is written out, so that the compiler can make a loop for it alone.
    if grid.diagonal == NEVER:
        work += look_both_ways(grid, tables, eye, NORTH, WEST, EAST, stops, seen)
        return work + look_both_ways(grid, tables, eye, SOUTH, WEST, EAST, stops, seen)
    work += look_both_ways(grid, tables, eye, NORTH + 1, NORTH, EAST, stops, seen)
    work += look_both_ways(grid, tables, eye, EAST + 1, EAST, SOUTH, stops, seen)
    work += look_both_ways(grid, tables, eye, SOUTH + 1, SOUTH, WEST, stops, seen)
    return work + look_both_ways(grid, tables, eye, WEST + 1, WEST, NORTH, stops, seen)


cdef inline bint sees(
    const Grid* grid, const Tables* tables, place_t cell, place_t other
) noexcept nogil:
    if has_terrain(grid):
        return False  # every cell is a node, and even one step may not be the cheapest way
    cdef Legs legs = legs_between(grid, cell, other)
    # The second leg takes one scan to rule out, so it goes first.
    if to_stop(tables, eye_at(grid, other), opposite(legs.headings[1])) < legs.steps[1]:
        return False
    for _ in range(legs.steps[0]):
        if not may_step(grid, cell, legs.headings[0]):
            return False
        cell += step(legs.headings[0])
    return True
