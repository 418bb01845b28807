# cython: cdivision=True
"""List the steps from a cell. Only this file knows of edges, links, corners and prices."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from mazepath._kernels.any_grid.graph cimport (
    CUT_FREELY, FORWARD, NO_CORNER, Graph, Link, Steps, Values, cell_t, has_bit, is_near_edge,
    locate, steps_from, value_at, window
)
from mazepath._kernels.base.intrinsics cimport lowest_bit


# A step to `to` for a total of base + factor * terrain[to]. Only searches that need it read that.
cdef struct Offer:
    double base, factor
    cell_t to
    uint32_t number

cdef struct Departure:  # what the prices of all the moves from one cell share
    const Steps* steps
    Values move_costs
    int move_count, direction
    cell_t cell
    double base, near, far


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


cdef inline Departure departure_from(
    const Graph* graph, int direction, cell_t cell, double base
) noexcept nogil:
    cdef double near = graph.near[direction]
    if near != 0 and graph.terrain.items != NULL:
        near *= value_at(graph.terrain, cell)
    return Departure(
        steps_from(graph, direction, cell), graph.move_costs, graph.move_count, direction, cell,
        base, near, graph.far[direction],
    )


cdef inline Offer offer_of(const Departure* leaving, int bit, int64_t offset) noexcept nogil:
    """Price a move. If it is forbidden, its base is infinite or NaN."""
    cdef cell_t to = leaving.cell + offset
    cdef int64_t left = leaving.cell if leaving.direction == FORWARD else to
    cdef uint32_t number = leaving.steps.number[bit]
    cdef double length = leaving.steps.length[bit]
    if leaving.move_costs.size:
        length *= value_at(leaving.move_costs, left * leaving.move_count + number)
    return Offer(leaving.base + length * leaving.near, length * leaving.far, to, number)


cdef inline Offer* offer_moves(
    const Departure* leaving, uint64_t moves, const int64_t* offsets, Offer* out
) noexcept nogil:
    cdef int bit
    while moves:
        bit = pop_bit(&moves)
        out[0] = offer_of(leaving, bit, offsets[bit])
        out += not leaving.move_costs.size or out.base < INFINITY
    return out


cdef inline uint64_t plain_moves(
    const Graph* graph, const Steps* steps, const uint8_t* wanted, cell_t cell
) noexcept nogil:
    """Return the legal moves to wanted cells, from one that is not special."""
    cdef uint64_t moves = window(steps, <uint8_t*>wanted, cell, False)
    if graph.corners != CUT_FREELY and moves & ~steps.straight:
        moves &= round_corners(graph, steps, window(steps, <uint8_t*>graph.open, cell, False))
    return moves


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
    cdef Departure leaving = departure_from(graph, direction, cell, base)
    cdef const Steps* steps = leaving.steps
    cdef int64_t[64] offsets
    cdef uint64_t moves = 0, open_moves = 0, rest = cross_edges(graph, steps, cell, offsets)
    cdef int bit
    while rest:
        bit = pop_bit(&rest)
        moves |= <uint64_t>has_bit(wanted, cell + offsets[bit]) << bit
        open_moves |= <uint64_t>has_bit(graph.open, cell + offsets[bit]) << bit
    if graph.corners != CUT_FREELY:
        moves &= round_corners(graph, steps, open_moves)
    out = offer_moves(&leaving, moves, offsets, out)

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
    cdef Departure leaving = departure_from(graph, direction, cell, base)
    cdef uint64_t moves = plain_moves(graph, leaving.steps, wanted, cell)
    return offer_moves(&leaving, moves, leaving.steps.offset, out)
