"""Which source is cheapest for each cell.

Each source in turn claims all the cells whose best ways lead back to it, and that none claimed
before it. So a tie goes to the first.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue_bursts cimport Fan
from mazepath._kernels.base.stack cimport Stack, stack_pop, stack_push, stack_reserve
from mazepath._kernels.grid.bit_grid cimport Grid, bit_of, exits, index_of
from mazepath._kernels.grid.places cimport cell_of, place_at, place_t, way_back
from mazepath._kernels.search.cell_values cimport cell_ways
from mazepath._kernels.search.query cimport WAYS, MapQuery, Query
from mazepath._kernels.search.workspace cimport Workspace, WorkspaceOwner, borrow, give_back
from mazepath._kernels.whole_map.choose cimport fill_field


cdef int claim(
    Workspace* work, const uint8_t* ways, place_t source, int32_t number, int32_t* labels
) except -1 nogil:
    cdef Stack* claimed = &work.stacks.spare[0]
    cdef Grid grid = work.grid
    cdef Py_ssize_t i, index, size
    cdef place_t cell
    cdef Fan fan
    cdef bint is_ours
    labels[index_of(&grid, source)], claimed.size = number, 0
    stack_push(claimed, source)
    while claimed.size:
        worked(&work.poll, 1)
        stack_reserve(claimed, 8)
        cell = cell_of(stack_pop(claimed))
        fan, size = grid.fans[exits(&grid, bit_of(&grid, cell))], claimed.size
        for i in range(fan.count):
            claimed.items[size] = cell + grid.fan_steps[fan.first + i]
            index = index_of(&grid, claimed.items[size])
            is_ours = (ways[index] & way_back(claimed.items[size]) != 0) & (labels[index] < 0)
            labels[index] += (number + 1) & -is_ours
            size += is_ours
        claimed.size = size
    return 0


def label_sources(MapQuery query not None, const int64_t[:, ::1] cells not None, out):
    """Fill `out`, which is int32, with positions in `cells`: the sources in the order given."""
    cdef WorkspaceOwner owner = borrow(query.map)
    cdef Workspace* work = &owner.work
    cdef int32_t[:, ::1] labels = out
    cdef Query field = query.query
    cdef Py_ssize_t i
    cdef place_t source
    with nogil:
        field.output, field.field = WAYS, cell_ways(work)
        fill_field(work, &field)
        fill_bytes(&work.poll, &labels[0, 0], -1, work.grid.rows * work.grid.cols * sizeof(int32_t))
        for i in range(cells.shape[0]):
            if labels[cells[i, 0], cells[i, 1]] < 0:
                source = place_at(cells[i, 0], cells[i, 1])
                claim(work, <uint8_t*>field.field, source, i, &labels[0, 0])
    give_back(query.map, owner)
