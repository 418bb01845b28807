"""The cells within a limit, at a cost in proportion to their number."""

from libc.stdint cimport INT64_MAX, int64_t

from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.families.dijkstra.settling cimport Spread, dijkstra
from mazepath._kernels.grid.bit_grid cimport Grid, cheapest_step, index_of, is_flat
from mazepath._kernels.grid.places cimport NOWHERE
from mazepath._kernels.grid.room_plan cimport legal_steps_are_one_length, plan_of
from mazepath._kernels.grid.room_survey cimport survey_rooms
from mazepath._kernels.route cimport take_cells
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.query cimport MapQuery
from mazepath._kernels.search.rounding cimport steps_within
from mazepath._kernels.search.workspace cimport Workspace, WorkspaceOwner, borrow, give_back

import numpy as np


def cells_within_limit(MapQuery query not None):
    """Return the cells, and their costs, in nearly the order of cost."""
    cdef WorkspaceOwner owner = borrow(query.map)
    cdef Workspace* work = &owner.work
    cdef const Grid* grid = &work.grid
    cdef Stack* settled = &work.route
    cdef double* totals = cell_totals(work)
    cdef double unit = cheapest_step(grid), limit = query.query.limit
    with nogil:
        survey_rooms(grid, &work.poll)
    # Where steps are all alike, costs are their multiples, as they are in a field.
    cdef bint counts_steps = is_flat(grid) and legal_steps_are_one_length(grid, plan_of(grid))
    cdef Py_ssize_t i
    if counts_steps:
        limit = (steps_within(grid, limit) + 0.5) * unit
    settled.size = 0
    cdef Spread spread = Spread(False, NOWHERE, limit, INT64_MAX, NULL, settled)
    with nogil:
        dijkstra(work, query.query.sources, spread)
    costs = np.empty(settled.size)
    cdef double[::1] values = costs
    for i in range(settled.size):
        values[i] = totals[index_of(grid, settled.items[i])]
        if counts_steps:
            values[i] = <int64_t>(values[i] / unit + 0.5) * unit
    cells = take_cells(settled)
    give_back(query.map, owner)
    return cells, costs
