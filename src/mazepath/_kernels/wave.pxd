"""A wave: a queue of cells, and a bit plane of the open cells that it has yet to reach.

Hot loops work on a local copy of the struct, which the compiler can keep in registers, and
hand the queue and the log back with `end_burst`.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.grid cimport (
    CENTRE, NEVER, NO_CORNER, NO_SQUEEZE, PADDING_ROWS, SIDES, Grid, bit_of, exits, flip_bit,
    flip_window, padded_size, window, window_byte
)
from mazepath._kernels.intrinsics cimport load32, store32
from mazepath._kernels.places cimport cell_of, place_t
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport (
    Queue, queue_clear, queue_pop, queue_push, queue_push_fan, queue_reserve
)
from mazepath._kernels.search cimport (
    BURST, FRESH, Ends, Log, Plane, Search, begin_filling, can_undo, note
)


cdef struct Wave:
    Grid grid
    uint8_t* fresh
    Queue queue
    Log log
    unsigned neighbours
    bint minds_corners


cdef inline uint8_t* fresh_cells(Search* search, int side) except NULL nogil:
    """Return a copy of the open bits. Note a bit in its log before changing the window there."""
    cdef Plane* plane = &search.planes[FRESH + side]
    cdef const Grid* grid = &search.grid
    cdef Py_ssize_t i, byte, row, size = padded_size(grid), margin = PADDING_ROWS * grid.pitch
    if can_undo(plane):
        for i in range(plane.log.size):
            for row in range(-1, 2):
                byte = window_byte(plane.log.items[i]) + row * grid.pitch
                store32(plane.data + margin + byte, load32(grid.open + byte))
        plane.log.size = 0
    else:
        begin_filling(plane, size, 1 + (size >> 8))
        for i in range((size >> 20) + 1):
            byte = i << 20
            memcpy(plane.data + byte, grid.open - margin + byte, min(size - byte, 1 << 20))
            worked(&search.poll, min(size >> 6, 1 << 14))
        plane.filled = True
    return plane.data + margin


cdef inline int start_wave(Search* search, int side, Ends sources) except -1 nogil:
    cdef uint8_t* fresh = fresh_cells(search, side)
    cdef Py_ssize_t i
    queue_clear(&search.queues[side])
    for i in range(sources.count):
        note(&search.planes[FRESH + side].log, bit_of(&search.grid, sources.places[i]))
        flip_bit(fresh, bit_of(&search.grid, sources.places[i]))
        queue_push(&search.queues[side], sources.places[i])
    return 0


cdef inline Py_ssize_t begin_burst(
    Search* search, int side, Wave* wave, Py_ssize_t wanted
) except -1 nogil:
    """Load `wave`, and return how many of the `wanted` cells it has the room to spread from."""
    cdef Py_ssize_t count = min(wanted, BURST)
    cdef int diagonal = search.grid.diagonal
    worked(&search.poll, count)
    queue_reserve(&search.queues[side], 8 * BURST)
    wave.grid = search.grid
    wave.fresh = search.planes[FRESH + side].data + PADDING_ROWS * search.grid.pitch
    wave.queue = search.queues[side]
    wave.log = search.planes[FRESH + side].log
    wave.neighbours = SIDES if diagonal == NEVER else 511 - CENTRE
    wave.minds_corners = diagonal == NO_CORNER or diagonal == NO_SQUEEZE
    return count


cdef inline void end_burst(Search* search, int side, const Wave* wave) noexcept nogil:
    search.queues[side] = wave.queue
    search.planes[FRESH + side].log.size = wave.log.size


cdef inline void spread_from(Wave* wave, place_t place) noexcept nogil:
    """Queue the fresh neighbours of a place, each with the heading that reaches it."""
    cdef int64_t bit = bit_of(&wave.grid, place)
    cdef unsigned reached = window(wave.fresh, wave.grid.pitch, bit) & wave.neighbours
    if wave.minds_corners:
        reached &= exits(&wave.grid, bit)
    flip_window(wave.fresh, wave.grid.pitch, bit, reached)
    note(&wave.log, bit)
    queue_push_fan(
        &wave.queue, cell_of(place), wave.grid.fans.steps[reached], wave.grid.fans.count[reached]
    )


cdef inline place_t advance(Wave* wave) noexcept nogil:
    """Spread from the place at the front of the queue, and return it."""
    cdef place_t place = queue_pop(&wave.queue)
    spread_from(wave, place)
    return place
