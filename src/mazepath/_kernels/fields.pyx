"""A value for every cell: its distance from the sources, or its best move towards the goals."""

from libc.stdint cimport INT32_MAX, int8_t, int32_t, uint8_t

from mazepath._kernels.burst cimport BURST, Span
from mazepath._kernels.dijkstra cimport Sweep, dijkstra
from mazepath._kernels.ends cimport ends_from
from mazepath._kernels.grid cimport (
    Grid, PackedGrid, has_terrain, index_of, move_back, steps_are_one_length
)
from mazepath._kernels.places cimport NOWHERE, col_step, heading_of, row_step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.search cimport (
    TOTALS, Workspace, borrow, fill_bytes, give_back, plane_memory
)
from mazepath._kernels.wave cimport advance_wave, start_wave


cdef int label_steps(Search* search, Ends sources, int32_t limit, int32_t* out) except -1 nogil:
    """Each cell is one more than the cell it was reached from, so levels need no tracking."""
    cdef Grid grid = search.grid
    cdef Py_ssize_t[8] strides
    cdef Py_ssize_t i, index, sources_left = sources.count
    cdef int32_t steps
    cdef Span popped
    for i in range(8):
        strides[i] = row_step(i) * grid.cols + col_step(i)
    start_wave(search, sources)
    while sources_left:
        advance_wave(search, sources_left, &popped)
        sources_left -= popped.size
        for i in range(popped.size):
            out[index_of(&grid, popped.items[i])] = 0
    while search.queues[0].size:
        advance_wave(search, BURST, &popped)
        for i in range(popped.size):
            index = index_of(&grid, popped.items[i])
            steps = out[index - strides[heading_of(popped.items[i])]] + 1
            if steps > limit:
                return 0
            out[index] = steps
    return 0


cdef int label_moves(Search* search, Ends goals, int8_t* out) except -1 nogil:
    cdef Grid grid = search.grid
    cdef Py_ssize_t i
    cdef Span popped
    start_wave(search, goals)
    while search.queues[0].size:
        advance_wave(search, BURST, &popped)
        for i in range(popped.size):
            out[index_of(&grid, popped.items[i])] = move_back(&grid, popped.items[i])
    for i in range(goals.count):
        out[index_of(&grid, goals.places[i])] = -1
    return 0


cdef int fill_unreachable(Search* search, Field field, void* out) except -1 nogil:
    cdef Py_ssize_t i, cells = search.grid.rows * search.grid.cols
    if field != COSTS:
        return fill_bytes(&search.poll, out, -1, cells * (sizeof(int32_t) if field == STEPS else 1))
    for i in range(cells):
        (<double*>out)[i] = -1
        worked(&search.poll, 1)
    return 0


cdef int fill_field(
    Search* search, Field field, Ends ends, double limit, void* out
) except -1 nogil:
    cdef Py_ssize_t cells = search.grid.rows * search.grid.cols
    cdef double* totals
    fill_unreachable(search, field, out)
    if field == STEPS:
        return label_steps(search, ends, <int32_t>min(limit, INT32_MAX), <int32_t*>out)
    if field == COSTS:
        return dijkstra(search, ends, Sweep(False, NOWHERE, limit, False, <double*>out, NULL))
    if steps_are_one_length(&search.grid) and not has_terrain(&search.grid):
        return label_moves(search, ends, <int8_t*>out)
    totals = <double*>plane_memory(&search.planes[TOTALS], cells * sizeof(double))
    return dijkstra(search, ends, Sweep(True, NOWHERE, limit, False, totals, <int8_t*>out))


def fill(PackedGrid packed not None, tuple cells, double limit, out):
    """Fill `out`, whose dtype says which field is wanted."""
    cdef Workspace workspace = borrow(packed)
    cdef Ends ends = ends_from(cells, &workspace.search.ends)
    cdef Field field = field_for(out.itemsize)
    cdef uint8_t[:, ::1] memory = out.view("u1")
    with nogil:
        fill_field(&workspace.search, field, ends, limit, &memory[0, 0])
    give_back(packed, workspace)
