"""Bind arrays into a Graph: lay out its windows, and flag its special cells."""

cimport cython
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.float cimport DBL_MAX
from libc.math cimport fabs
from libc.stdlib cimport free
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.memory cimport zeroed
from mazepath._kernels.base.tolerance cimport is_lost_in, tie_slack, widened

cdef dict CORNERS = {"no_corner": NO_CORNER, "no_squeeze": NO_SQUEEZE}


@cython.final
cdef class GraphOwner:
    """Owns all that a Graph points to. It is read-only, so threads share it."""

    def __init__(self, shape, wrap, open_cells, table, links, terrain, move_costs, bint mean):
        cdef Graph* graph = &self.graph
        cdef int direction, parity
        self.arrays = []
        graph.axes, graph.move_count = len(shape), len(table.lengths)
        graph.shape = (1,) * (3 - graph.axes) + shape
        graph.wraps = (False,) * (3 - graph.axes) + wrap
        graph.reach = table.reach
        graph.cells = graph.shape[0] * graph.shape[1] * graph.shape[2]
        graph.open = <const uint8_t*>self.hold(open_cells).items
        graph.staggered, graph.corners = table.staggered, CORNERS.get(table.corners, CUT_FREELY)
        graph.terrain, graph.move_costs = self.hold(terrain), self.hold(move_costs)
        graph.link_count, graph.widest_fan = len(links.forward), MOST_MOVES + links.most_at_a_cell
        graph.links[<int>FORWARD] = <const Link*>self.hold(links.forward).items
        graph.links[<int>BACKWARD] = <const Link*>self.hold(links.backward).items
        for direction in range(2):
            graph.far[direction] = 0 if terrain is None else 0.5 if mean else direction == FORWARD
            graph.near[direction] = 1 - graph.far[direction]
            for parity in range(1 + graph.staggered):
                lay_out(
                    graph, &graph.steps[direction][parity], table.deltas[direction][parity],
                    table.lengths,
                )
        with nogil:
            flag_special_cells(graph)

    def __dealloc__(self):
        free(self.graph.special)

    cdef Values hold(self, array) except *:
        if array is None or not array.size:
            return Values(NULL, 0)
        cdef const uint8_t[::1] memory = array.reshape(-1).view("u1")
        self.arrays.append(memory)
        return Values(&memory[0], array.itemsize)

    def index_of(self, cell):
        """Return the number of an open cell that is a tuple of ints, and -1 for anything else."""
        cdef int64_t coordinate, side, index = 0
        cdef int axis, overflow
        if type(cell) is not tuple or len(cell) != self.graph.axes:
            return -1
        for axis in range(self.graph.axes):
            if type(cell[axis]) is not int:
                return -1
            coordinate = PyLong_AsLongLongAndOverflow(cell[axis], &overflow)
            side = self.graph.shape[3 - self.graph.axes + axis]
            if not 0 <= coordinate < side:
                return -1
            index = index * side + coordinate
        return index if has_bit(self.graph.open, index) else -1


def widened_limit(double limit, bint whole_totals):
    """Return the greatest total, short of infinity, that counts as within the limit."""
    cdef double size = min(widened(fabs(limit), whole_totals), DBL_MAX)
    return size if limit >= 0 else limit + (size + limit)


def is_faint(double step, double total):
    return is_lost_in(step, total)


def slack_of_ties(bint whole_totals):
    return tie_slack(whole_totals)


cdef lay_out(const Graph* graph, Steps* steps, dict deltas, lengths):
    """Give each move its bit. `deltas` are the three changes of each, by number."""
    cdef RowOfMoves* run = NULL
    cdef int64_t offset, gap
    cdef int bit = -1, other, axes
    cdef int64_t floor_size = graph.shape[1] * graph.shape[2]
    offsets = [(z * floor_size + y * graph.shape[2] + x, n) for n, (z, y, x) in deltas.items()]
    for offset, number in sorted(offsets):
        # A run skips one cell at a time at most, so 32 moves fit in 63 bits. It spans up to 9.
        gap = offset - steps.offset[bit] if run != NULL else 0
        if 1 <= gap <= 2 and offset - run.offset <= 8:
            bit += gap
        else:
            bit += 1
            run = &steps.runs[steps.run_count]
            run[0] = RowOfMoves(offset, 0, bit)
            steps.run_count += 1
        run.mask |= 1u << (bit - run.first_bit)
        steps.offset[bit], steps.length[bit] = offset, lengths[number]
        steps.delta[bit] = deltas[number]
        steps.number[bit], steps.bit[number] = number, bit
        steps.visit[bit] = (<int64_t>number << 32) + offset
        axes = 3 - deltas[number].count(0)
        steps.all |= 1ull << bit
        steps.straight |= <uint64_t>(axes == 1) << bit
        steps.two_axes |= <uint64_t>(axes == 2) << bit
    for bit in range(NO_MOVE if graph.corners != CUT_FREELY else 0):
        for other in range(NO_MOVE):
            if is_one_axis_wider(steps.delta[other], steps.delta[bit]):
                steps.wider[bit] |= 1ull << other


cdef bint is_one_axis_wider(const int64_t* wide, const int64_t* narrow) noexcept nogil:
    cdef int axis, added = 0
    for axis in range(3):
        if narrow[axis] and narrow[axis] != wide[axis]:
            return False
        added += narrow[axis] != wide[axis]
    return added == 1


cdef inline void flag_range(uint8_t* plane, int64_t begin, int64_t end) noexcept nogil:
    while begin < end:
        if begin & 7 or end - begin < 8:
            set_bit(plane, begin)
            begin += 1
        else:
            memset(plane + (begin >> 3), 255, (end - begin) >> 3)
            begin = end & -8


cdef int flag_special_cells(Graph* graph) except -1 nogil:
    """Flag all that lies between the middles of the inner rows, and the ends of links."""
    cdef Poll poll = new_poll()
    cdef int64_t floor, _, i, end = 0, middle = graph.shape[2] - 2 * graph.reach[2]
    cdef int64_t begin, rows = graph.shape[1], cols = graph.shape[2], reach = graph.reach[1]
    cdef uint8_t* special = <uint8_t*>zeroed(plane_size(graph))
    graph.special = special
    for floor in range(graph.reach[0], graph.shape[0] - graph.reach[0] if middle > 0 else 0):
        begin = (floor * rows + reach) * cols + graph.reach[2]
        for _ in range(reach, rows - reach):
            worked(&poll, 1)
            flag_range(special, end, begin)
            end, begin = begin + middle, begin + cols
    flag_range(special, end, graph.cells)
    for i in range(graph.link_count):
        set_bit(special, graph.links[<int>FORWARD][i].cell)
        set_bit(special, graph.links[<int>FORWARD][i].to)
    return 0
