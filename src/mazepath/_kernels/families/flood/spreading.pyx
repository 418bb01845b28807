"""A flood: a circular queue of places, and a bit plane of the open cells it has yet to reach.

This is the inner loop of every breadth-first search. It uses the workspace's first queue, and its
first copy of the open bits.
"""

from libc.stdint cimport uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport queue_clear, queue_push
from mazepath._kernels.base.queue_bursts cimport BURST, Fan, pop_span, push_fans
from mazepath._kernels.grid.bit_grid cimport (
    ALWAYS, CENTRE, NEVER, SIDES, Grid, bit_of, exits, take_window
)
from mazepath._kernels.grid.places cimport cell_of
from mazepath._kernels.search.cell_values cimport cross_off, fresh_cells, still_fresh
from mazepath._kernels.search.planes cimport note_all


cdef int start_flood(Workspace* work, Ends sources) except -1 nogil:
    cdef Py_ssize_t i
    fresh_cells(work, 0)
    queue_clear(&work.queues[0])
    for i in range(sources.count):
        cross_off(work, 0, sources.places[i])
        queue_push(&work.queues[0], sources.places[i])
    return 0


cdef inline void claim_neighbours(
    const Workspace* work, uint8_t* fresh, Span places, unsigned always, Fan* fans
) noexcept nogil:
    """Cross off fresh neighbours. `always` is their window if corners do not matter, or else 0."""
    cdef Grid grid = work.grid
    cdef int64_t bit
    cdef Py_ssize_t i
    for i in range(places.size):
        bit = bit_of(&grid, places.items[i])
        fans[i] = grid.fans[
            take_window(fresh, grid.pitch, bit, always if always else exits(&grid, bit))
        ]


cdef int advance_flood(
    Workspace* work, Py_ssize_t most, const int64_t* order, Span* popped
) except -1 nogil:
    """Pop up to `most` places, and queue their fresh neighbours with the headings taken.

    `order` is one of the grid's two tables of steps.
    """
    cdef Fan[BURST] fans
    cdef uint8_t* fresh = still_fresh(work, 0)
    pop_span(&work.queues[0], most, popped)
    # Constants let the compiler make a tight loop for each rule.
    if work.grid.diagonal == NEVER:
        claim_neighbours(work, fresh, popped[0], SIDES, fans)
    elif work.grid.diagonal == ALWAYS:
        claim_neighbours(work, fresh, popped[0], 511 - CENTRE, fans)
    else:
        claim_neighbours(work, fresh, popped[0], 0, fans)
    push_fans(&work.queues[0], popped[0], cell_of(-1), fans, order, 8)
    note_all(&work.planes.fresh[0].log, popped[0])
    return worked(&work.poll, popped.size)
