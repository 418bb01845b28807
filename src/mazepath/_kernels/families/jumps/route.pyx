"""Jump point search (Harabor and Grastien, 2011 and 2014), for any rule with diagonals.

Of all the equally short ways across open ground, A* need only try the one that takes its
diagonal steps first. Such a route turns only where a wall ends, so straight runs are scanned
as bits, and only their ends are queued. Columns are scanned in a transposed copy of the grid.

Runs are cut short once they stray far from the target, so that a short query stays cheap on a
big open map. The search runs from the goals to the start.
"""

from libc.stdint cimport uint16_t, uint8_t

from mazepath._kernels.base.calendar_queue cimport (
    calendar_is_empty, calendar_pop, calendar_push, calendar_reset
)
from mazepath._kernels.base.heap cimport Entry
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.families.jumps.nodes cimport Node, Nodes, forget_nodes, node_for
from mazepath._kernels.families.jumps.scans cimport DEAD_END, scan_down, scan_up
from mazepath._kernels.grid.bit_grid cimport (
    NO_CORNER, Grid, bit_of, cheapest_step, take_heading, window, window_bit
)
from mazepath._kernels.grid.places cimport (
    EAST, NORTH, SOUTH, WEST, cell_of, col_of, gap, heading_of, open_ground_distance, place_at,
    place_t, row_of, sign, step
)
from mazepath._kernels.grid.transposed cimport transposed_bits, transposed_pitch
from mazepath._kernels.search.query cimport start_of

cdef enum:
    # How much worse than its node a diagonal run may get before it goes back in the queue.
    DIAGONAL_PATIENCE = 24

# Whether diagonals cut corners is told by a type, so that each has its own compiled loops.
cdef struct Cutting:
    char unused

cdef struct Avoiding:
    char unused

ctypedef fused CornerRule:
    Cutting
    Avoiding

cdef struct Jumps:
    Workspace* work
    Nodes nodes
    const uint8_t* columns
    Py_ssize_t column_pitch
    place_t target
    double limit       # in straight steps
    Py_ssize_t parent  # the node being expanded
    double promise     # its total plus its estimate
    Py_ssize_t reach   # the longest straight run from it

# The ways on that no shorter or more diagonal route takes instead: by whether diagonals cut
# corners, the heading of arrival, and the window of open cells.
cdef uint16_t[2][8][512] ONWARD


cdef inline unsigned ways_ahead(int heading) noexcept nogil:
    """Return the ways on across open ground."""
    if heading & 1:
        return window_bit(heading - 1) | window_bit(heading) | window_bit((heading + 1) & 7)
    return window_bit(heading)


cdef unsigned ways_round_wall(bint cuts, int heading, int side, unsigned cells) noexcept nogil:
    """Return the ways that a wall on one side, -1 or 1, forces a route to try."""
    cdef unsigned ahead = window_bit((heading + side) & 7)
    cdef unsigned beside = window_bit((heading + 2 * side) & 7)
    cdef unsigned behind = window_bit((heading + 3 * side) & 7)
    if heading & 1:
        return beside if cuts and not cells & behind else 0
    if cuts:
        return 0 if cells & beside else ahead
    return 0 if cells & behind else ahead | beside


cdef void fill_onward() noexcept nogil:
    cdef int cuts, heading, cells
    for cuts in range(2):
        for heading in range(8):
            for cells in range(512):
                ONWARD[cuts][heading][cells] = (
                    ways_ahead(heading)
                    | ways_round_wall(cuts, heading, -1, cells)
                    | ways_round_wall(cuts, heading, 1, cells)
                )


fill_onward()


cdef inline double estimate(const Jumps* jumps, place_t cell) noexcept nogil:
    return open_ground_distance(cell, jumps.target, jumps.work.grid.diagonal_cost)


cdef int offer(Jumps* jumps, place_t cell, int heading, double total) except -1 nogil:
    cdef Py_ssize_t number = node_for(jumps.work, &jumps.nodes, cell)
    cdef Node* node = &jumps.nodes.items[number]
    if total < node.total and not node.expanded:
        node.place, node.total, node.parent = cell + heading, total, jumps.parent
        calendar_push(&jumps.work.calendar, total + estimate(jumps, cell), number)
    return 0


cdef inline Py_ssize_t scan(
    const uint8_t* plane, Py_ssize_t pitch, Py_ssize_t line, Py_ssize_t position, bint upward,
    Py_ssize_t target_line, Py_ssize_t target_position, Py_ssize_t reach, bint cuts,
) noexcept nogil:
    if line == target_line and (target_position > position) == upward:
        reach = min(reach, gap(target_position, position))
    if upward:
        return scan_up(plane + line * pitch, pitch, position, position + reach, cuts)
    return scan_down(plane + line * pitch, pitch, position, position - reach, cuts)


cdef inline int run_across(
    Jumps* jumps, place_t cell, int heading, double total, const CornerRule* corners
) except -1 nogil:
    cdef const Grid* grid = &jumps.work.grid
    cdef Py_ssize_t col = scan(
        grid.open, grid.pitch, row_of(cell), col_of(cell), heading == EAST,
        row_of(jumps.target), col_of(jumps.target), jumps.reach, CornerRule is Cutting,
    )
    if col != DEAD_END:
        offer(jumps, place_at(row_of(cell), col), heading, total + gap(col, col_of(cell)))
    return 0


cdef inline int run_upright(
    Jumps* jumps, place_t cell, int heading, double total, const CornerRule* corners
) except -1 nogil:
    cdef Py_ssize_t row = scan(
        jumps.columns, jumps.column_pitch, col_of(cell), row_of(cell), heading == SOUTH,
        col_of(jumps.target), row_of(jumps.target), jumps.reach, CornerRule is Cutting,
    )
    if row != DEAD_END:
        offer(jumps, place_at(row, col_of(cell)), heading, total + gap(row, row_of(cell)))
    return 0


cdef int run_diagonally(
    Jumps* jumps, place_t cell, int heading, double total, const CornerRule* corners
) except -1 nogil:
    """Run from a cell whose first step is legal, and queue what the cells passed can see."""
    cdef const Grid* grid = &jumps.work.grid
    cdef int across = EAST if heading < SOUTH else WEST
    cdef int down = SOUTH if EAST < heading < WEST else NORTH
    cdef place_t stride = step(heading)
    cdef bint cuts = CornerRule is Cutting
    cdef unsigned open_cells, exits_here
    cdef unsigned onward = window_bit(heading), turns = ~ONWARD[cuts][heading][511]
    cdef const uint16_t* ways = ONWARD[cuts][heading]
    while True:
        worked(&jumps.work.poll, 2 + (jumps.reach >> 8))
        cell += stride
        total += grid.diagonal_cost
        if cell == jumps.target or (
            total + estimate(jumps, cell) > jumps.promise + DIAGONAL_PATIENCE
        ):
            return offer(jumps, cell, heading, total)
        open_cells = window(grid.open, grid.pitch, bit_of(grid, cell))
        exits_here = grid.legal[open_cells]
        if cuts and exits_here & ways[open_cells] & turns:
            return offer(jumps, cell, heading, total)
        run_across(jumps, cell, across, total, corners)
        run_upright(jumps, cell, down, total, corners)
        if not exits_here & onward:
            return 0


cdef unsigned headings_on(const Grid* grid, const Node* nodes, Py_ssize_t number) noexcept nogil:
    """Return a bit for each heading in which a run leaves this node."""
    cdef place_t place = nodes[number].place
    cdef unsigned open_cells = window(grid.open, grid.pitch, bit_of(grid, place))
    cdef unsigned ways = grid.legal[open_cells]
    if nodes[number].parent != number:
        ways &= ONWARD[grid.diagonal != NO_CORNER][heading_of(place)][open_cells]
    return grid.heading_bits[ways]


cdef int expand(Jumps* jumps, Py_ssize_t number, const CornerRule* corners) except -1 nogil:
    cdef Node node = jumps.nodes.items[number]
    cdef place_t cell = cell_of(node.place)
    cdef unsigned ways = headings_on(&jumps.work.grid, jumps.nodes.items, number)
    cdef int heading
    jumps.parent, jumps.promise = number, node.total + estimate(jumps, cell)
    jumps.reach = 64 + <Py_ssize_t>jumps.promise
    while ways:
        heading = take_heading(&ways)
        if heading & 1:
            run_diagonally(jumps, cell, heading, node.total, corners)
        elif heading & 2:
            run_across(jumps, cell, heading, node.total, corners)
        else:
            run_upright(jumps, cell, heading, node.total, corners)
    return 0


cdef int retrace_jumps(Workspace* work, const Node* nodes, Py_ssize_t number) except -1 nogil:
    """Retrace each jump: its straight part, then its diagonal part."""
    cdef place_t parent, stride, cell = cell_of(nodes[number].place)
    cdef Py_ssize_t _, down, across, longer, shorter
    stack_push(&work.route, cell)
    while nodes[number].parent != number:
        stride = step(heading_of(nodes[number].place))
        number = nodes[number].parent
        parent = cell_of(nodes[number].place)
        down, across = row_of(parent) - row_of(cell), col_of(parent) - col_of(cell)
        longer, shorter = max(gap(down, 0), gap(across, 0)), min(gap(down, 0), gap(across, 0))
        for _ in range(longer - shorter):
            cell -= stride
            stack_push(&work.route, cell)
        stride = place_at(sign(down), sign(across))
        for _ in range(shorter):
            cell += stride
            stack_push(&work.route, cell)
    return 0


cdef int set_out(Workspace* work, const Query* query, Jumps* jumps) except -1 nogil:
    cdef Py_ssize_t i
    jumps.work, jumps.target = work, start_of(query)
    jumps.limit = query.limit / cheapest_step(&work.grid)
    jumps.columns = transposed_bits(&work.grid, &work.poll)
    jumps.column_pitch = transposed_pitch(&work.grid)
    forget_nodes(work, &jumps.nodes)
    calendar_reset(&jumps.work.calendar, 1.0 / 32, True)
    for i in range(query.targets.count):
        worked(&work.poll, 4)
        jumps.parent = i
        offer(jumps, query.targets.places[i], NORTH, 0)
    return 0


cdef Py_ssize_t search(Jumps* jumps) except -2 nogil:
    """Return the target's node when it comes up, or DEAD_END once nothing is within the limit."""
    cdef Node* node
    cdef Entry least
    while not calendar_is_empty(&jumps.work.calendar):
        worked(&jumps.work.poll, 4)
        calendar_pop(&jumps.work.calendar, &least)
        node = &jumps.nodes.items[least.item]
        if least.key > jumps.limit:
            break
        if not node.expanded:
            node.expanded = True
            if cell_of(node.place) == jumps.target:
                return least.item
            if jumps.work.grid.diagonal == NO_CORNER:
                expand(jumps, least.item, <Avoiding*>NULL)
            else:
                expand(jumps, least.item, <Cutting*>NULL)
    return DEAD_END


cdef int jump_points(Workspace* work, const Query* query) except -1 nogil:
    cdef Jumps jumps
    set_out(work, query, &jumps)
    cdef Py_ssize_t number = search(&jumps)
    return 0 if number == DEAD_END else retrace_jumps(work, jumps.nodes.items, number)
