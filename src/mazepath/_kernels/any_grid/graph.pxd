# cython: cdivision=True
"""A grid seen as a graph. Cells are numbered in C order, unpadded; a plane has a bit for each.

The moves are sorted by offset, and those along one row form a run, whose bits one load fetches.
The runs side by side are a cell's window, in which each move has its bit:

    run     up     left . right    down
    bit     0      1    2     3    4

A cell is special if a move from it may cross an edge, or a link ends there. No other cell pays
for edges, wrapping or links.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport llabs
from libc.string cimport memcpy

ctypedef uint32_t cell_t

cdef enum:
    FORWARD = 0
    BACKWARD = 1
    MOST_MOVES = 32
    NO_MOVE = 63  # a bit that no window uses

cdef enum CornerRule:
    CUT_FREELY
    NO_CORNER
    NO_SQUEEZE

cdef struct RowOfMoves:
    int64_t offset
    uint32_t mask, first_bit

cdef struct Steps:  # the moves in one direction, by their bits
    RowOfMoves runs[MOST_MOVES]
    int run_count
    uint64_t all, straight, two_axes
    uint64_t wider[64]  # the moves that go the same way, and along one more axis
    int64_t offset[64]
    int64_t delta[64][3]
    double length[64]
    uint32_t number[64]  # the move's place in the user's table
    int64_t visit[64]  # number << 32, plus offset
    uint8_t bit[MOST_MOVES]  # by number

cdef struct Link:  # one way; the numbers of the links that leave a cell go on from the moves'
    int64_t cell, to, number
    double cost

cdef struct Values:
    const void* items  # NULL if there are none
    int size  # 1 for uint8, 4 for float32 and 8 for float64

cdef struct Graph:
    int64_t shape[3]
    int64_t reach[3]  # of the longest move along each axis
    bint wraps[3]
    int64_t cells
    int axes, move_count
    const uint8_t* open
    uint8_t* special
    bint staggered  # odd rows have moves of their own
    Steps steps[2][2]  # by direction, and then for even and odd rows
    CornerRule corners
    const Link* links[2]  # by direction, sorted by cell
    Py_ssize_t link_count, widest_fan
    # A move costs length * move_cost * (near * terrain[left] + far * terrain[entered]).
    Values terrain, move_costs  # a cell's move costs lie side by side
    double near[2]
    double far[2]

cdef struct Aim:
    cell_t cell
    int64_t goal[3]  # its coordinates
    # Three numbers each. No route costs less than any slope times the gaps along the axes.
    const double* slopes
    Py_ssize_t slope_count


@cython.final
cdef class GraphOwner:
    cdef Graph graph
    cdef list arrays

    cdef Values hold(self, array) except *


cdef inline bint has_bit(const uint8_t* plane, int64_t cell) noexcept nogil:
    return plane[cell >> 3] >> (cell & 7) & 1


cdef inline void set_bit(uint8_t* plane, int64_t cell) noexcept nogil:
    plane[cell >> 3] |= 1 << (cell & 7)


cdef inline bint take_bit(uint8_t* plane, int64_t cell) noexcept nogil:
    """Clear the bit, and return what it was."""
    cdef bint was_set = has_bit(plane, cell)
    plane[cell >> 3] &= ~(1 << (cell & 7))
    return was_set


cdef inline Py_ssize_t plane_size(const Graph* graph) noexcept nogil:
    return (graph.cells >> 3) + 2


cdef inline uint64_t window(
    const Steps* steps, uint8_t* plane, cell_t cell, bint take
) noexcept nogil:
    """Return the bits of the neighbours of a cell that is not special. `take` clears them too."""
    cdef const RowOfMoves* run = steps.runs
    cdef const RowOfMoves* end = run + steps.run_count
    cdef uint64_t bits, found = 0
    cdef int64_t first
    cdef uint16_t word
    while run < end:
        first = cell + run.offset
        memcpy(&word, plane + (first >> 3), 2)
        bits = word >> (first & 7) & run.mask
        found |= bits << run.first_bit
        if take:
            word ^= bits << (first & 7)
            memcpy(plane + (first >> 3), &word, 2)
        run += 1
    return found


cdef inline void locate(const Graph* graph, cell_t cell, int64_t* at) noexcept nogil:
    cdef uint32_t row = cell // <uint32_t>graph.shape[2], floor = row // <uint32_t>graph.shape[1]
    at[0], at[1], at[2] = floor, row - floor * graph.shape[1], cell - row * graph.shape[2]


cdef inline bint is_near_edge(const Graph* graph, int axis, int64_t coordinate) noexcept nogil:
    return min(coordinate, graph.shape[axis] - 1 - coordinate) < graph.reach[axis]


cdef inline double cost_to_go(const Graph* graph, const Aim* aim, cell_t cell) noexcept nogil:
    """Return the least that a route from this cell to the goal can cost."""
    cdef const double* slope = aim.slopes
    cdef int64_t[3] at
    cdef double[3] gaps
    cdef double least = 0
    cdef int64_t gap, _
    cdef int axis
    locate(graph, cell, at)
    for axis in range(3):
        gap = llabs(at[axis] - aim.goal[axis])
        gaps[axis] = min(gap, graph.shape[axis] - gap) if graph.wraps[axis] else gap
    for _ in range(aim.slope_count):
        least = max(least, slope[0] * gaps[0] + slope[1] * gaps[1] + slope[2] * gaps[2])
        slope += 3
    return least


cdef inline void write_cell(const Graph* graph, cell_t cell, int32_t* out) noexcept nogil:
    """Write the cell's two or three coordinates."""
    cdef int64_t[3] at
    cdef int axis
    locate(graph, cell, at)
    for axis in range(graph.axes):
        out[axis] = at[3 - graph.axes + axis]


cdef inline const Steps* steps_from(const Graph* graph, int direction, cell_t cell) noexcept nogil:
    if graph.staggered:
        return &graph.steps[direction][
            cell // <uint32_t>graph.shape[2] % <uint32_t>graph.shape[1] & 1
        ]
    return &graph.steps[direction][0]


cdef inline double value_at(Values values, int64_t index) noexcept nogil:
    if values.size == 4:
        return (<const float*>values.items)[index]
    if values.size == 8:
        return (<const double*>values.items)[index]
    return (<const uint8_t*>values.items)[index]
