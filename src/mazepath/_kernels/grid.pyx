"""Bind packed bits, move rules and costs into the struct that every kernel reads."""

from cpython.buffer cimport PyBUF_ND, PyBuffer_Release, PyObject_GetBuffer

from mazepath._kernels.places cimport place_at, step

cdef uint16_t[4][512] LEGAL
cdef uint8_t[512] HEADINGS
cdef Fan[512] FANS
cdef int64_t[4096] FAN_STEPS


cdef bint may_step(Diagonal rule, unsigned open_cells, int heading) noexcept nogil:
    if not open_cells & window_bit(heading):
        return False
    if heading % 2 == 0 or rule == ALWAYS:
        return True
    cdef int open_sides = (
        (open_cells & window_bit(heading - 1) != 0)
        + (open_cells & window_bit((heading + 1) & 7) != 0)
    )
    return rule == NO_CORNER and open_sides == 2 or rule == NO_SQUEEZE and open_sides >= 1


cdef void fill_tables() noexcept nogil:
    cdef int cells, heading, rule
    for cells in range(512):
        FANS[cells] = Fan(8 * cells, 0)
        for heading in range(8):
            for rule in range(4):
                if may_step(<Diagonal>rule, cells, heading):
                    LEGAL[rule][cells] |= window_bit(heading)
            if cells & window_bit(heading):
                FAN_STEPS[8 * cells + FANS[cells].count] = step(heading) + heading
                FANS[cells].count += 1
                HEADINGS[cells] |= 1 << heading


fill_tables()


cdef class PackedGrid:
    """Keeps alive the arrays that a Grid points into, and the workspaces of past searches."""

    def __init__(self, bits, Py_ssize_t cols, int diagonal, double diagonal_cost, terrain=None):
        PyObject_GetBuffer(bits, &self.bits, PyBUF_ND)  # a memoryview would cost microseconds
        self.terrain, self.idle_workspaces = terrain, []
        self.grid.rows, self.grid.cols = self.bits.shape[0] - 2 * PADDING_ROWS, cols
        self.grid.pitch = self.bits.shape[1]
        self.grid.open = <uint8_t*>self.bits.buf + PADDING_ROWS * self.grid.pitch
        self.grid.diagonal = <Diagonal>diagonal
        self.grid.diagonal_cost = 2 if diagonal == NEVER else diagonal_cost
        self.grid.legal = LEGAL[diagonal]
        self.grid.fans, self.grid.fan_steps, self.grid.headings = FANS, FAN_STEPS, HEADINGS
        self.grid.terrain = Terrain(NULL, NULL, 1, 1, True) if terrain is None else bind(terrain)

    def __dealloc__(self):
        PyBuffer_Release(&self.bits)

    def are_plain_ends(self, start, goal):
        """Say whether both are tuples of two ints, on open cells: the usual case, made quick."""
        return is_plain_end(&self.grid, start) and is_plain_end(&self.grid, goal)

    def is_open(self, Py_ssize_t row, Py_ssize_t col):
        return has_bit(self.grid.open, row * self.grid.pitch * 8 + col)


cdef bint is_plain_end(const Grid* grid, cell) except -1:
    if type(cell) is not tuple or len(cell) != 2:
        return False
    row, col = cell
    if not (type(row) is type(col) is int and 0 <= row < grid.rows and 0 <= col < grid.cols):
        return False
    return is_open(grid, place_at(row, col))


cdef Terrain bind(terrain) except *:
    cdef const uint8_t[:, ::1] small = terrain.small
    cdef const double[:, ::1] real = terrain.real
    cdef Terrain bound = Terrain(NULL, NULL, terrain.lowest, terrain.typical, terrain.whole)
    if small is not None:
        bound.small = &small[0, 0]
    if real is not None:
        bound.real = &real[0, 0]
    return bound
