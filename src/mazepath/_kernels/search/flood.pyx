"""A flood: a circular queue of places, and a bit plane of the open cells it has yet to reach.

This is the inner loop of every breadth-first search.
"""

from libc.string cimport memcpy

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport load32, store32
from mazepath._kernels.base.queue cimport queue_clear, queue_free, queue_push
from mazepath._kernels.base.queue_bursts cimport BURST, Fan, pop_span, push_fans
from mazepath._kernels.grid.bit_grid cimport (
    ALWAYS, CENTRE, NEVER, SIDES, bit_of, exits, flip_bit, padded_size, take_window, window_byte
)
from mazepath._kernels.grid.places cimport cell_of
from mazepath._kernels.search.planes cimport (
    begin_filling, can_undo, end_filling, note, note_all, plane_free
)
from mazepath._kernels.search.workspace cimport scratch

cdef enum:
    COPIED_AT_ONCE = 1 << 20


cdef uint8_t* fresh_cells(Workspace* work, Plane* plane) except NULL nogil:
    """Return a copy of the open bits. Note a place in its log to change the window round it."""
    cdef const Grid* grid = &work.grid
    cdef Py_ssize_t i, row, byte = 0, size = padded_size(grid), margin = PADDING_ROWS * grid.pitch
    if can_undo(work, plane):
        for i in range(plane.log.size):
            for row in range(-1, 2):
                byte = window_byte(bit_of(grid, plane.log.items[i])) + row * grid.pitch
                store32(plane.data + margin + byte, load32(grid.open + byte))
        plane.log.size = 0
        return plane.data + margin
    begin_filling(plane, size, 1 + (size >> 8))
    while byte < size:
        memcpy(plane.data + byte, grid.open - margin + byte, min(size - byte, COPIED_AT_ONCE))
        worked(&work.poll, min(size, COPIED_AT_ONCE) >> 6)
        byte += COPIED_AT_ONCE
    end_filling(work, plane)
    return plane.data + margin


cdef void release(void* flood) noexcept nogil:
    queue_free(&(<Flood*>flood).queue)
    plane_free(&(<Flood*>flood).fresh)


cdef Flood* start_flood(Workspace* work, Ends sources) except NULL nogil:
    cdef Flood* flood = <Flood*>scratch(work, sizeof(Flood), release)
    cdef uint8_t* fresh = fresh_cells(work, &flood.fresh)
    cdef Py_ssize_t i
    queue_clear(&flood.queue)
    flood.fan_steps = work.grid.fan_steps
    for i in range(sources.count):
        note(&flood.fresh.log, sources.places[i])
        flip_bit(fresh, bit_of(&work.grid, sources.places[i]))
        queue_push(&flood.queue, sources.places[i])
    return flood


cdef inline void claim_neighbours(
    const Workspace* work, uint8_t* fresh, Span places, unsigned always, Fan* fans
) noexcept nogil:
    """`always` is the window of neighbours where the rule ignores corners, and otherwise 0."""
    cdef Grid grid = work.grid
    cdef int64_t bit
    cdef Py_ssize_t i
    for i in range(places.size):
        bit = bit_of(&grid, places.items[i])
        fans[i] = grid.fans[
            take_window(fresh, grid.pitch, bit, always if always else exits(&grid, bit))
        ]


cdef int advance_flood(
    Workspace* work, Flood* flood, Py_ssize_t most, Span* popped
) except -1 nogil:
    """Pop up to `most` places, and queue their fresh neighbours with the headings taken."""
    cdef Fan[BURST] fans
    cdef uint8_t* fresh = first_row(&work.grid, &flood.fresh)
    pop_span(&flood.queue, most, popped)
    # Constants let the compiler make a tight loop for each rule.
    if work.grid.diagonal == NEVER:
        claim_neighbours(work, fresh, popped[0], SIDES, fans)
    elif work.grid.diagonal == ALWAYS:
        claim_neighbours(work, fresh, popped[0], 511 - CENTRE, fans)
    else:
        claim_neighbours(work, fresh, popped[0], 0, fans)
    push_fans(&flood.queue, popped[0], cell_of(-1), fans, flood.fan_steps, 8)
    note_all(&flood.fresh.log, popped[0])
    return worked(&work.poll, popped.size)
