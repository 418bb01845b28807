"""Move cells one step along a flow field."""

from libc.stdint cimport int8_t, int32_t, int64_t

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.grid.bit_grid cimport NEVER, Grid, exit_headings, is_open, move_heading
from mazepath._kernels.grid.grid_map cimport GridMap
from mazepath._kernels.grid.places cimport col_of, place_at, place_t, row_of, step


def follow_field(
    GridMap grid_map not None,
    const int8_t[:, :] field not None,
    const int64_t[:, ::1] cells not None,
    int32_t[:, ::1] out not None,
):
    """Return how many cells were done before one that is a wall, or whose move is not legal."""
    cdef const Grid* grid = &grid_map.grid
    cdef Poll poll = new_poll()
    cdef Py_ssize_t i = 0
    cdef int move, moves = 4 if grid.diagonal == NEVER else 8
    cdef place_t place
    with nogil:
        while i < cells.shape[0]:
            place, move = place_at(cells[i, 0], cells[i, 1]), field[cells[i, 0], cells[i, 1]]
            if not is_open(grid, place):
                break
            if 0 <= move < moves and exit_headings(grid, place) >> move_heading(grid, move) & 1:
                place += step(move_heading(grid, move))
            elif move != -1:
                break
            out[i, 0], out[i, 1] = row_of(place), col_of(place)
            worked(&poll, 1)
            i += 1
    return i
