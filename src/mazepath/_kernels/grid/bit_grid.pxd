"""The packed grid: one bit a cell, 1 for open, with walls all round it.

          <------ pitch bytes, a multiple of 8 ------>
          0000000000000000000000000000000000000000000     two rows of padding
    open> c0 c1 c2 ... c(cols-1) 00000000000000000000     at least one bit of padding,
          c0 c1 c2 ... c(cols-1) 00000000000000000000     which is also column -1
          0000000000000000000000000000000000000000000     two rows of padding

A cell's `bit` counts along padded rows; its `index` counts along the user's unpadded ones.
A `window` is the 3x3 square round a cell as nine bits, row by row from the north-west.
"""

from libc.stdint cimport int64_t, uint16_t, uint64_t, uint8_t

from mazepath._kernels.base.intrinsics cimport load32, lowest_bit, store32
from mazepath._kernels.base.queue_bursts cimport Fan
from mazepath._kernels.grid.places cimport (
    col_of, col_step, opposite, place_at, place_t, row_of, row_step, step
)


cdef enum:
    PADDING_ROWS = 2
    CENTRE = 0b000_010_000
    SIDES = 0b010_101_010

cdef enum Diagonal:
    NEVER, NO_CORNER, NO_SQUEEZE, ALWAYS

cdef struct Terrain:
    # By index, in the narrowest type that holds them. All are NULL if open cells cost the same.
    const uint8_t* small
    const float* single
    const double* real
    double lowest, typical, highest
    bint whole

cdef struct Layers:
    # What kernels derive from a map. Each is zero until the first thread that needs it publishes
    # it. No lock is held meanwhile, so neither Ctrl-C nor a fork can leave another thread waiting.
    size_t room_plan   # see room_plan.pxd
    size_t texture     # see texture.pxd
    size_t transposed  # see transposed.pxd
    size_t index       # see index/tables.pxd; a map has this from the start, or never

cdef struct Grid:
    Py_ssize_t rows, cols, pitch
    const uint8_t* open
    Diagonal diagonal
    double diagonal_cost  # 2 where there are no diagonals
    double dy, dx, diagonal_length  # of steps
    bint mean  # a step costs the mean of its two cells, rather than the one it enters
    const uint16_t* legal  # for each window of open cells, the neighbours one may step to
    const Fan* fans  # for each window, its neighbours in either table of steps
    const int64_t* clockwise_steps  # headings included
    const int64_t* fan_steps  # the straight ones first, so that ties do not swerve
    const uint8_t* heading_bits  # for each window, a bit for the heading of each neighbour
    Terrain terrain
    Layers* layers


cdef inline Py_ssize_t padded_size(const Grid* grid) noexcept nogil:
    return (grid.rows + 2 * PADDING_ROWS) * grid.pitch


cdef inline int64_t bit_at(const Grid* grid, int64_t row, int64_t col) noexcept nogil:
    return row * (8 * grid.pitch) + col


cdef inline int64_t bit_of(const Grid* grid, place_t place) noexcept nogil:
    return bit_at(grid, row_of(place), col_of(place))


cdef inline int64_t bit_step(const Grid* grid, int heading) noexcept nogil:
    return bit_at(grid, row_step(heading), col_step(heading))


cdef inline const uint64_t* row_words(const Grid* grid, Py_ssize_t row) noexcept nogil:
    return <const uint64_t*>(grid.open + row * grid.pitch)


cdef inline int64_t index_of(const Grid* grid, place_t place) noexcept nogil:
    return row_of(place) * grid.cols + col_of(place)


cdef inline int64_t index_step(const Grid* grid, int heading) noexcept nogil:
    return row_step(heading) * grid.cols + col_step(heading)


cdef inline bint has_bit(const uint8_t* plane, int64_t bit) noexcept nogil:
    return (plane[bit >> 3] >> (bit & 7)) & 1


cdef inline void flip_bit(uint8_t* plane, int64_t bit) noexcept nogil:
    plane[bit >> 3] ^= 1 << (bit & 7)


cdef inline bint is_open(const Grid* grid, place_t place) noexcept nogil:
    return has_bit(grid.open, bit_of(grid, place))


cdef inline bint is_inside(const Grid* grid, int64_t row, int64_t col) noexcept nogil:
    return 0 <= row < grid.rows and 0 <= col < grid.cols


cdef inline Py_ssize_t sample_count(const Grid* grid) noexcept nogil:
    return min(512, grid.rows * grid.cols >> 5)


cdef inline place_t sample_cell(const Grid* grid, Py_ssize_t i) noexcept nogil:
    """Return the i-th of some cells that multiples of two irrational numbers scatter evenly."""
    return place_at((i * 40503 & 0xFFFF) * grid.rows >> 16, (i * 27146 & 0xFFFF) * grid.cols >> 16)


cdef inline unsigned window_bit(int heading) noexcept nogil:
    return 1u << (4 + 3 * row_step(heading) + col_step(heading))


cdef inline Py_ssize_t window_byte(int64_t bit) noexcept nogil:
    # Even bytes only: neighbouring cells then mostly load just what the last one stored.
    return ((bit - 1) >> 4) * 2


cdef inline unsigned window(const uint8_t* plane, Py_ssize_t pitch, int64_t bit) noexcept nogil:
    cdef const uint8_t* middle = plane + window_byte(bit)
    cdef int shift = (bit - 1) & 15
    return (
        (load32(middle - pitch) >> shift & 7)
        | (load32(middle) >> shift & 7) << 3
        | (load32(middle + pitch) >> shift & 7) << 6
    )


cdef inline unsigned take_window(
    uint8_t* plane, Py_ssize_t pitch, int64_t bit, unsigned cells
) noexcept nogil:
    """Clear these cells of the window, and return those that were set."""
    cdef unsigned before = window(plane, pitch, bit)
    cdef uint8_t* middle = plane + window_byte(bit)
    cdef int shift = (bit - 1) & 15
    cdef unsigned above = load32(middle - pitch), level = load32(middle)
    cdef unsigned below = load32(middle + pitch)
    store32(middle - pitch, above & ~((cells & 7) << shift))
    store32(middle, level & ~((cells >> 3 & 7) << shift))
    store32(middle + pitch, below & ~((cells >> 6) << shift))
    return before & cells


cdef inline unsigned exits(const Grid* grid, int64_t bit) noexcept nogil:
    """Return the window of the neighbours that the rules let one step to."""
    return grid.legal[window(grid.open, grid.pitch, bit)]


cdef inline unsigned exit_headings(const Grid* grid, place_t place) noexcept nogil:
    return grid.heading_bits[exits(grid, bit_of(grid, place))]


cdef inline unsigned fresh_headings(
    const Grid* grid, const uint8_t* fresh, place_t place
) noexcept nogil:
    """Return a bit for each heading in which one may step to a cell that is set in `fresh`."""
    cdef int64_t bit = bit_of(grid, place)
    return grid.heading_bits[exits(grid, bit) & window(fresh, grid.pitch, bit)]


cdef inline int take_heading(unsigned* headings) noexcept nogil:
    """Remove and return the first, clockwise from north."""
    cdef int heading = lowest_bit(headings[0])
    headings[0] &= headings[0] - 1
    return heading


cdef inline double cell_cost(const Grid* grid, int64_t index) noexcept nogil:
    if grid.terrain.real != NULL:
        return grid.terrain.real[index]
    if grid.terrain.single != NULL:
        return grid.terrain.single[index]
    return grid.terrain.small[index] if grid.terrain.small != NULL else grid.terrain.lowest


cdef inline double step_length(const Grid* grid, int heading) noexcept nogil:
    return grid.diagonal_length if heading & 1 else grid.dx if heading & 2 else grid.dy


cdef inline double price(const Grid* grid, int heading, double left, double entered) noexcept nogil:
    """Return the cost of a step between cells of these costs."""
    return step_length(grid, heading) * (0.5 * (left + entered) if grid.mean else entered)


cdef inline double step_cost(const Grid* grid, place_t cell, int heading) noexcept nogil:
    """Return the cost of leaving `cell` by this heading."""
    cdef double left = cell_cost(grid, index_of(grid, cell))
    return price(grid, heading, left, cell_cost(grid, index_of(grid, cell + step(heading))))


cdef inline double spreading_cost(
    const Grid* grid, place_t cell, int heading, bint backward
) noexcept nogil:
    """Return the cost of that step or, for a search that runs backward, of the opposite one."""
    if backward:
        return step_cost(grid, cell + step(heading), opposite(heading))
    return step_cost(grid, cell, heading)


cdef inline double cheapest_step(const Grid* grid) noexcept nogil:
    """Return the least that a step costs. On a flat grid, every straight step costs that."""
    return grid.terrain.lowest * min(grid.dy, grid.dx)


cdef inline double dearest_route(const Grid* grid) noexcept nogil:
    """Return a bound on the cost of any route that enters no cell twice."""
    return 2 * max(grid.dy, grid.dx) * grid.terrain.highest * grid.rows * grid.cols


cdef inline bint has_terrain(const Grid* grid) noexcept nogil:
    return grid.terrain.lowest != grid.terrain.highest


cdef inline bint heuristic_helps(const Grid* grid) noexcept nogil:
    return grid.terrain.typical < 1.5 * grid.terrain.lowest


cdef inline bint steps_are_one_length(const Grid* grid) noexcept nogil:
    return grid.dy == grid.dx and (grid.diagonal == NEVER or grid.diagonal_cost == 1)


cdef inline bint is_flat(const Grid* grid) noexcept nogil:
    """Say whether all open cells are alike, and square."""
    return grid.dy == grid.dx and not has_terrain(grid)


cdef inline int move_heading(const Grid* grid, int number) noexcept nogil:
    """Return the heading of an index into Moves.offsets."""
    return number << (grid.diagonal == NEVER)
