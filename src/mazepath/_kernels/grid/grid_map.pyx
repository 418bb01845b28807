"""A map: packed bits, a move rule, costs and derived layers, bound into the Grid of kernels."""

from cpython.buffer cimport PyBUF_ND, PyBuffer_Release, PyObject_GetBuffer
from libc.float cimport DBL_MAX
from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint8_t, uint16_t
from libc.stdlib cimport free

from mazepath._kernels.base.queue_bursts cimport Fan
from mazepath._kernels.grid.bit_grid cimport (
    ALWAYS, NEVER, NO_CORNER, NO_SQUEEZE, PADDING_ROWS, Diagonal, Terrain, cheapest_step,
    dearest_route, has_terrain, steps_are_one_length, window_bit
)
from mazepath._kernels.grid.places cimport step

from mazepath.errors import LimitError

cdef dict RULES = {
    "never": NEVER, "no_corner": NO_CORNER, "no_squeeze": NO_SQUEEZE, "always": ALWAYS
}
cdef uint16_t[4][512] LEGAL
cdef uint8_t[512] HEADING_BITS
cdef Fan[512] FANS
cdef int64_t[4096] CLOCKWISE_STEPS, FAN_STEPS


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
    cdef int cells, heading, rule, turn, count
    for cells in range(512):
        FANS[cells] = Fan(8 * cells, 0)
        for heading in range(8):
            for rule in range(4):
                if may_step(<Diagonal>rule, cells, heading):
                    LEGAL[rule][cells] |= window_bit(heading)
            if cells & window_bit(heading):
                CLOCKWISE_STEPS[8 * cells + FANS[cells].count] = step(heading) + heading
                FANS[cells].count += 1
                HEADING_BITS[cells] |= 1 << heading
        count = 0
        for turn in range(8):
            heading = (2 * turn & 7) + (turn >> 2)
            if cells & window_bit(heading):
                FAN_STEPS[8 * cells + count] = step(heading) + heading
                count += 1


fill_tables()


cdef Grid flat_grid(Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t pitch, moves) except *:
    cdef Grid grid
    grid.rows, grid.cols, grid.pitch = rows, cols, pitch
    grid.open, grid.layers = NULL, NULL
    grid.diagonal = RULES[moves.diagonal]
    grid.diagonal_cost = 2 if grid.diagonal == NEVER else moves.diagonal_cost
    grid.dy, grid.dx, grid.diagonal_length, grid.mean = 1, 1, grid.diagonal_cost, False
    grid.legal = LEGAL[<int>grid.diagonal]
    grid.fans, grid.clockwise_steps, grid.fan_steps = FANS, CLOCKWISE_STEPS, FAN_STEPS
    grid.heading_bits = HEADING_BITS
    grid.terrain = Terrain(NULL, NULL, NULL, 1, 1, 1, True)
    return grid


cdef void clear_layers(Layers* layers) noexcept nogil:
    free(<void*>layers.transposed)
    layers[0] = Layers(0, 0, 0, 0)


cdef class GridMap:
    """Owns all that a Grid points to, and the workspaces of past queries.

    `bits` are the walls as given. In `passable`, cells of infinite cost are walls too.
    """

    def __init__(self, bits, tuple shape, moves, terrain, geometry):
        self.bits, self.shape, self.moves = bits, shape, moves
        self.terrain, self.geometry = terrain, geometry
        self.passable = bits if terrain is None else terrain.passable
        self.idle_workspaces = []
        # A plain buffer, because a memoryview would cost microseconds.
        PyObject_GetBuffer(self.passable, &self.passable_view, PyBUF_ND)
        self.grid = flat_grid(shape[0], shape[1], self.passable_view.shape[1], moves)
        self.grid.open = <uint8_t*>self.passable_view.buf + PADDING_ROWS * self.grid.pitch
        self.grid.layers = &self.layers
        if geometry is not None:
            set_geometry(&self.grid, geometry)
        if terrain is not None:
            self.grid.terrain = bind(terrain)
            check_range(&self.grid)

    def __dealloc__(self):
        PyBuffer_Release(&self.passable_view)
        clear_layers(&self.layers)

    def indexed_by(self, prepared):
        """Return a twin of this map with that index, which must be for its like, or with none."""
        cdef GridMap twin = GridMap(self.bits, self.shape, self.moves, self.terrain, self.geometry)
        if prepared is not None:
            twin.prepared, twin.layers.index = prepared, prepared.index.address
        return twin

    @property
    def even_step_cost(self):
        """What every step costs, or None if steps differ."""
        cdef bint even = steps_are_one_length(&self.grid) and not has_terrain(&self.grid)
        return cheapest_step(&self.grid) if even else None


cdef set_geometry(Grid* grid, geometry):
    grid.dy, grid.dx = geometry.spacing
    grid.mean = geometry.step_cost == "mean"
    cdef double side = sqrt((grid.dy * grid.dy + grid.dx * grid.dx) / 2)
    grid.diagonal_length = grid.diagonal_cost * (grid.dx if grid.dy == grid.dx else side)


cdef check_range(const Grid* grid):
    if max(dearest_route(grid), grid.terrain.highest) > DBL_MAX / 2 or cheapest_step(grid) == 0:
        raise LimitError(
            f"costs from {grid.terrain.lowest} to {grid.terrain.highest} could give totals that "
            "float64 cannot hold: bring the costs nearer to 1"
        )


cdef Terrain bind(terrain) except *:
    cdef Terrain bound = Terrain(
        NULL, NULL, NULL, terrain.lowest, terrain.typical, terrain.highest, terrain.whole
    )
    if terrain.values is None:
        return bound
    cdef const uint8_t[:, ::1] memory = terrain.values.view("u1")
    if terrain.values.itemsize == 1:
        bound.small = &memory[0, 0]
    elif terrain.values.itemsize == 4:
        bound.single = <float*>&memory[0, 0]
    else:
        bound.real = <double*>&memory[0, 0]
    return bound
