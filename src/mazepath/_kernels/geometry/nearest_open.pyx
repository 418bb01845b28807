"""The open cell nearest to each of some cells: see grid/nearest.pxd."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from mazepath._kernels.base.interrupts cimport Poll, new_poll, work_done
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.grid_map cimport GridMap
from mazepath._kernels.grid.nearest cimport (
    Gauge, Nearest, Region, gauge_for, look_round, sweep_nearest, sweep_work
)
from mazepath._kernels.grid.places cimport NOWHERE, place_at, place_t
from mazepath._kernels.route cimport write_cells

import numpy as np


cdef sweep_rest(const Gauge* gauge, places):
    """Replace each of these places by its nearest open cell."""
    distinct, positions = np.unique(places, return_inverse=True)
    found = np.empty_like(distinct)
    cdef place_t[::1] points = distinct, cells = found
    cdef int32_t[::1] columns = np.empty(2 * gauge.grid.cols, np.int32)
    cdef Nearest overall = Nearest(INFINITY, NOWHERE, NULL)
    with nogil:
        sweep_nearest(gauge, &points[0], points.shape[0], &cells[0], &overall, &columns[0])
    found.take(positions, out=places)


def fill_nearest_open(
    GridMap grid_map not None, const int64_t[:, ::1] cells not None, int32_t[:, ::1] out not None
):
    """Write the nearest open cells, and return False if the map has none."""
    cdef const Grid* grid = &grid_map.grid
    cdef Region region = Region(grid.open, False, 0, grid.rows - 1, 0, grid.cols - 1)
    cdef Poll poll = new_poll()
    cdef Gauge gauge = gauge_for(grid, region, &poll)
    cdef Py_ssize_t i, looked = 0, count = cells.shape[0]
    cdef Nearest nearest = Nearest(INFINITY, 0, NULL)
    found = np.empty(count, np.int64)
    cdef place_t[::1] places = found
    with nogil:
        for i in range(count):
            places[i] = place_at(cells[i, 0], cells[i, 1])
        # Each cell adds to the budget about what sorting it for the sweep would cost.
        while looked < count and work_done(&poll) <= sweep_work(&region) + 16 * looked:
            nearest = Nearest(INFINITY, NOWHERE, NULL)
            look_round(&gauge, &nearest, places[looked])
            if nearest.cell == NOWHERE:
                break
            places[looked] = nearest.cell
            looked += 1
    if nearest.cell == NOWHERE:
        return False
    if looked < count:
        sweep_rest(&gauge, found[looked:])
    if count:
        write_cells(&places[0], count, &out[0, 0])
    return True
