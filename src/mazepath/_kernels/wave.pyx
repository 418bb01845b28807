"""A wave: a circular queue of places, and a bit plane of the open cells it has yet to reach.

This is the inner loop of every breadth-first search.
"""

from libc.stdint cimport int64_t
from libc.string cimport memcpy

from mazepath._kernels.burst cimport BURST, Fan, pop_span, push_fans
from mazepath._kernels.grid cimport (
    ALWAYS, CENTRE, NEVER, PADDING_ROWS, SIDES, Grid, bit_of, exits, flip_bit, padded_size,
    take_window, window_byte
)
from mazepath._kernels.intrinsics cimport load32, store32
from mazepath._kernels.places cimport cell_of
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport queue_clear, queue_push
from mazepath._kernels.search cimport FRESH, begin_filling, can_undo, note, note_all, plane_bits

cdef enum:
    COPIED_AT_ONCE = 1 << 20


cdef uint8_t* fresh_cells(Search* search, Plane* plane) except NULL nogil:
    """Return a copy of the open bits. Note a place in its log to change the window round it."""
    cdef const Grid* grid = &search.grid
    cdef Py_ssize_t i, row, byte = 0, size = padded_size(grid), margin = PADDING_ROWS * grid.pitch
    if can_undo(plane):
        for i in range(plane.log.size):
            for row in range(-1, 2):
                byte = window_byte(bit_of(grid, plane.log.items[i])) + row * grid.pitch
                store32(plane.data + margin + byte, load32(grid.open + byte))
        plane.log.size = 0
        return plane.data + margin
    begin_filling(plane, size, 1 + (size >> 8))
    while byte < size:
        memcpy(plane.data + byte, grid.open - margin + byte, min(size - byte, COPIED_AT_ONCE))
        worked(&search.poll, min(size, COPIED_AT_ONCE) >> 6)
        byte += COPIED_AT_ONCE
    plane.filled = True
    return plane.data + margin


cdef int start_wave(Search* search, Ends sources) except -1 nogil:
    cdef uint8_t* fresh = fresh_cells(search, &search.planes[FRESH])
    cdef Py_ssize_t i
    queue_clear(&search.queues[0])
    for i in range(sources.count):
        note(&search.planes[FRESH].log, sources.places[i])
        flip_bit(fresh, bit_of(&search.grid, sources.places[i]))
        queue_push(&search.queues[0], sources.places[i])
    return 0


cdef inline void claim_neighbours(
    const Search* search, Span places, unsigned always, Fan* fans
) noexcept nogil:
    """`always` is the window of neighbours where the rule ignores corners, and otherwise 0."""
    cdef Grid grid = search.grid
    cdef uint8_t* fresh = plane_bits(search, FRESH)
    cdef int64_t bit
    cdef Py_ssize_t i
    for i in range(places.size):
        bit = bit_of(&grid, places.items[i])
        fans[i] = grid.fans[
            take_window(fresh, grid.pitch, bit, always if always else exits(&grid, bit))
        ]


cdef int advance_wave(Search* search, Py_ssize_t most, Span* popped) except -1 nogil:
    """Pop up to `most` places, and queue their fresh neighbours with the headings taken."""
    cdef Fan[BURST] fans
    pop_span(&search.queues[0], most, popped)
    # Constants let the compiler make a tight loop for each rule.
    if search.grid.diagonal == NEVER:
        claim_neighbours(search, popped[0], SIDES, fans)
    elif search.grid.diagonal == ALWAYS:
        claim_neighbours(search, popped[0], 511 - CENTRE, fans)
    else:
        claim_neighbours(search, popped[0], 0, fans)
    push_fans(&search.queues[0], popped[0], cell_of(-1), fans, search.grid.fan_steps, 8)
    note_all(&search.planes[FRESH].log, popped[0])
    return worked(&search.poll, popped.size)
