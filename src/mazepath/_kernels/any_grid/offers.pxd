# cython: cdivision=True
"""List the steps from a cell. Only this file knows of edges, links, corners and prices."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from mazepath._kernels.any_grid.graph cimport (
    CUT_FREELY, FORWARD, NO_CORNER, Graph, Link, Steps, cell_t, has_bit, is_near_edge, locate,
    steps_from, value_at, window
)
from mazepath._kernels.base.intrinsics cimport lowest_bit


# A step to `to` for a total of base + factor * terrain[to], which is read later, once prefetched.
cdef struct Offer:
    double base, factor
    cell_t to
    uint32_t number


cdef inline double total_of(const Graph* graph, const Offer* offer) noexcept nogil:
    if offer.factor == 0:
        return offer.base
    return offer.base + offer.factor * value_at(graph.terrain, offer.to)


cdef inline int pop_bit(uint64_t* bits) noexcept nogil:
    cdef int bit = lowest_bit(bits[0])
    bits[0] &= bits[0] - 1
    return bit


cdef inline uint64_t widen(const Steps* steps, uint64_t moves) noexcept nogil:
    cdef uint64_t wider = 0
    while moves:
        wider |= steps.wider[pop_bit(&moves)]
    return wider


cdef inline uint64_t round_corners(
    const Graph* graph, const Steps* steps, uint64_t open_moves
) noexcept nogil:
    """Return those of the moves to open cells that the rule for corners allows."""
    cdef uint64_t barred = steps.all & ~open_moves, legal = open_moves & steps.straight
    if graph.corners == NO_CORNER or not barred:
        barred |= widen(steps, barred & steps.straight)
        return open_moves & ~(barred | widen(steps, barred & steps.two_axes))
    legal |= widen(steps, legal) & open_moves
    return legal | widen(steps, legal & steps.two_axes) & open_moves


cdef inline Offer* offer_moves(
    const Graph* graph, int direction, const Steps* steps, uint64_t moves, cell_t cell,
    const int64_t* offsets, double base, Offer* out
) noexcept nogil:
    cdef double length, near = graph.near[direction], far = graph.far[direction]
    cdef bint has_move_costs = graph.move_costs.items != NULL
    cdef int64_t left
    cdef cell_t to
    cdef int bit
    if near != 0 and graph.terrain.items != NULL:
        near *= value_at(graph.terrain, cell)
    while moves:
        bit = pop_bit(&moves)
        to, length = cell + offsets[bit], steps.length[bit]
        if has_move_costs:
            left = cell if direction == FORWARD else to
            length *= value_at(graph.move_costs, left * graph.move_count + steps.number[bit])
        out[0] = Offer(base + length * near, length * far, to, steps.number[bit])
        out += not has_move_costs or length < INFINITY
    return out


cdef inline uint64_t cross_edges(
    const Graph* graph, const Steps* steps, cell_t cell, int64_t* offsets
) noexcept nogil:
    """Return the moves that end on the grid, and write their offsets, wrapped."""
    cdef int64_t[3] at
    cdef int64_t side, end, stride
    cdef uint64_t rest = steps.all, inside = steps.all
    cdef int axis, bit
    locate(graph, cell, at)
    while rest:
        bit = pop_bit(&rest)
        offsets[bit] = steps.offset[bit]
    for axis in range(3):
        side = graph.shape[axis]
        stride = 1 if axis == 2 else graph.shape[2] * (graph.shape[1] if axis == 0 else 1)
        rest = inside if is_near_edge(graph, axis, at[axis]) else 0
        while rest:
            bit = pop_bit(&rest)
            end = at[axis] + steps.delta[bit][axis]
            if not graph.wraps[axis]:
                inside ^= <uint64_t>(<uint64_t>end >= <uint64_t>side) << bit
            elif not 0 <= end < side:
                offsets[bit] += ((end % side + side) % side - end) * stride
    return inside


cdef inline Offer* list_special_offers(
    const Graph* graph, int direction, const uint8_t* wanted, cell_t cell, double base, Offer* out
) noexcept nogil:
    cdef const Steps* steps = steps_from(graph, direction, cell)
    cdef int64_t[64] offsets
    cdef uint64_t moves = 0, open_moves = 0, rest = cross_edges(graph, steps, cell, offsets)
    cdef int bit
    while rest:
        bit = pop_bit(&rest)
        moves |= <uint64_t>has_bit(wanted, cell + offsets[bit]) << bit
        open_moves |= <uint64_t>has_bit(graph.open, cell + offsets[bit]) << bit
    if graph.corners != CUT_FREELY:
        moves &= round_corners(graph, steps, open_moves)
    out = offer_moves(graph, direction, steps, moves, cell, offsets, base, out)

    cdef const Link* links = graph.links[direction]
    cdef Py_ssize_t first = 0, count = graph.link_count
    while count:  # bisect, for the first link from this cell or a later one
        if links[first + count // 2].cell < cell:
            first += count // 2 + 1
            count -= 1
        count //= 2
    while first < graph.link_count and links[first].cell == cell:
        out[0] = Offer(base + links[first].cost, 0, links[first].to, links[first].number)
        out += has_bit(wanted, out.to)
        first += 1
    return out


cdef inline Offer* list_offers(
    const Graph* graph, int direction, const uint8_t* wanted, cell_t cell, double base, Offer* out
) noexcept nogil:
    """Append the steps from a cell to those that are wanted, and return the new end.

    `out` needs room for the graph's widest fan. Backward, these are the steps into the cell.
    """
    if has_bit(graph.special, cell):
        return list_special_offers(graph, direction, wanted, cell, base, out)
    cdef const Steps* steps = steps_from(graph, direction, cell)
    cdef uint64_t moves = window(steps, <uint8_t*>wanted, cell, False)
    if graph.corners != CUT_FREELY and moves & ~steps.straight:
        moves &= round_corners(graph, steps, window(steps, <uint8_t*>graph.open, cell, False))
    return offer_moves(graph, direction, steps, moves, cell, steps.offset, base, out)
