"""A value for every cell: its distance from the sources, or its best move towards the goals."""

from libc.stdint cimport INT32_MAX, int8_t, int32_t, uint8_t

from mazepath._kernels.dijkstra cimport Sweep, dijkstra
from mazepath._kernels.ends cimport ends_from
from mazepath._kernels.grid cimport (
    PackedGrid, has_terrain, index_of, move_number, steps_are_one_length
)
from mazepath._kernels.places cimport NOWHERE, heading_of, opposite, place_t
from mazepath._kernels.poll cimport worked
from mazepath._kernels.search cimport (
    BURST, TOTALS, Workspace, borrow, fill_bytes, give_back, plane_memory
)
from mazepath._kernels.wave cimport Wave, advance, begin_burst, end_burst, start_wave


cdef int label_steps(Search* search, Ends sources, int32_t limit, int32_t* out) except -1 nogil:
    cdef Py_ssize_t _, left_in_level = sources.count
    cdef int32_t steps = 0
    cdef place_t place
    cdef Wave wave
    start_wave(search, 0, sources)
    while search.queues[0].size and steps <= limit:
        for _ in range(begin_burst(search, 0, &wave, BURST)):
            place = advance(&wave)
            out[index_of(&wave.grid, place)] = steps
            # Narrow mazes have tiny levels, whose ends no branch could predict.
            left_in_level -= 1
            steps += left_in_level == 0
            left_in_level |= wave.queue.size & -<Py_ssize_t>(left_in_level == 0)
            if wave.queue.size == 0 or steps > limit:
                break
        end_burst(search, 0, &wave)
    return 0


cdef int label_moves(Search* search, Ends goals, int8_t* out) except -1 nogil:
    cdef Py_ssize_t i
    cdef place_t place
    cdef Wave wave
    start_wave(search, 0, goals)
    while search.queues[0].size:
        for i in range(begin_burst(search, 0, &wave, BURST)):
            place = advance(&wave)
            out[index_of(&wave.grid, place)] = move_number(&wave.grid, opposite(heading_of(place)))
            if wave.queue.size == 0:
                break
        end_burst(search, 0, &wave)
    for i in range(goals.count):
        out[index_of(&search.grid, goals.places[i])] = -1
    return 0


cdef int fill_field(Search* search, Field field, Ends ends, double limit, void* out) except -1 nogil:
    cdef Py_ssize_t i, cells = search.grid.rows * search.grid.cols
    cdef double* totals
    if field == STEPS:
        fill_bytes(&search.poll, out, -1, cells * sizeof(int32_t))
        return label_steps(search, ends, <int32_t>min(limit, INT32_MAX - 1), <int32_t*>out)
    if field == COSTS:
        for i in range(cells):
            (<double*>out)[i] = -1
            worked(&search.poll, 1)
        return dijkstra(search, ends, Sweep(False, NOWHERE, limit, False, <double*>out, NULL))
    fill_bytes(&search.poll, out, -1, cells)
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
