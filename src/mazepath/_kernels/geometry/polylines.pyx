"""The ways in to the kernels for lines that users give: sight, smoothing and pricing."""

from cpython.buffer cimport PyBUF_ND, PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free

from mazepath._kernels.base.interrupts cimport Poll, new_poll
from mazepath._kernels.base.memory cimport resized
from mazepath._kernels.base.stack cimport stack_free, stack_init
from mazepath._kernels.geometry.pricing cimport padded_route_cost
from mazepath._kernels.geometry.sight cimport Point, in_sight
from mazepath._kernels.geometry.smoothing cimport (
    Cell, Smoothing, Total, cell_bit, pull_tight, sound_cells
)
from mazepath._kernels.grid.bit_grid cimport PADDING_ROWS, Grid, has_bit, has_terrain, is_inside
from mazepath._kernels.grid.grid_map cimport GridMap, flat_grid
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.route cimport take_cells

from mazepath.errors import MazeError


def fill_sight(
    GridMap grid_map not None,
    const int64_t[:, :] a not None,
    const int64_t[:, :] b not None,
    uint8_t[::1] out not None,
):
    cdef Poll poll = new_poll()
    cdef Py_ssize_t i
    with nogil:
        for i in range(out.shape[0]):
            out[i] = in_sight(
                &grid_map.grid, Point(a[i, 0], a[i, 1]), Point(b[i, 0], b[i, 1]), &poll
            )


cdef refuse(const Grid* grid, const Cell* cells, Py_ssize_t i):
    if not is_inside(grid, cells[i].row, cells[i].col):
        problem = f"is outside the maze of shape {(grid.rows, grid.cols)}"
    elif not has_bit(grid.open, cell_bit(grid, cells[i])):
        problem = "is on a wall"
    else:
        problem = f"is neither a step from {(cells[i - 1].row, cells[i - 1].col)} nor in its sight"
    raise MazeError(
        f"route[{i}] {(cells[i].row, cells[i].col)} {problem}: give a route through this maze"
    )


def waypoints_of(GridMap grid_map not None, route):
    """`route` is a C-contiguous int32 array of one or more cells."""
    # A plain buffer, because a memoryview would cost more than smoothing a short route.
    cdef Py_buffer view
    PyObject_GetBuffer(route, &view, PyBUF_SIMPLE)
    cdef Py_ssize_t count = view.len // sizeof(Cell), sound
    cdef Smoothing job
    job.grid, job.cells, job.last = &grid_map.grid, <const Cell*>view.buf, count - 1
    job.totals, job.poll = NULL, new_poll()
    stack_init(&job.kept)
    try:
        with nogil:
            sound = sound_cells(job.grid, job.cells, count, &job.poll)
            if sound == count:
                if has_terrain(job.grid):
                    job.totals = <Total*>resized(NULL, count, sizeof(Total))
                pull_tight(&job)
        if sound < count:
            refuse(job.grid, job.cells, sound)
        return take_cells(&job.kept)
    finally:
        free(job.totals)
        stack_free(&job.kept)
        PyBuffer_Release(&view)


cdef price_routes(Grid grid, Py_ssize_t stride, cells, double[::1] out, const uint8_t* cancelled):
    """Price each route, on a maze whose bits are `stride` bytes after those of the one before."""
    cdef Poll poll = new_poll()
    poll.cancelled = cancelled
    cdef Py_buffer view
    PyObject_GetBuffer(cells, &view, PyBUF_ND)
    cdef Py_ssize_t length = view.shape[1], i
    cdef place_t* places = NULL
    try:
        with nogil:
            places = <place_t*>resized(NULL, length + 1, sizeof(place_t))
            for i in range(out.shape[0]):
                if view.itemsize == sizeof(int32_t):
                    out[i] = padded_route_cost(
                        &grid, <int32_t*>view.buf + 2 * length * i, length, places, &poll
                    )
                else:
                    out[i] = padded_route_cost(
                        &grid, <int64_t*>view.buf + 2 * length * i, length, places, &poll
                    )
                grid.open += stride
    finally:
        free(places)
        PyBuffer_Release(&view)


def price_on_map(GridMap grid_map not None, cells, out, const uint8_t[::1] cancelled not None):
    """`cells` is a C-contiguous (n, L, 2) array of int32 or int64, padded with -1."""
    price_routes(grid_map.grid, 0, cells, out, &cancelled[0])


def price_on_stack(
    const uint8_t[:, :, ::1] bits not None,
    tuple shape,
    moves,
    cells,
    out,
    const uint8_t[::1] cancelled not None,
):
    """Do the same with a route on each of a stack of packed mazes."""
    cdef Grid grid = flat_grid(shape[0], shape[1], bits.shape[2], moves)
    grid.open = &bits[0, PADDING_ROWS, 0]
    price_routes(grid, bits.strides[0], cells, out, &cancelled[0])
