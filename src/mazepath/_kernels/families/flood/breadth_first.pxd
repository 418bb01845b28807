"""Breadth-first search for a route, where every step costs the same.

Label distances outward on the queue, then walk back from the goal, each time to a neighbour whose
label is one less. Neighbours' distances differ by one at most, so a label need only be the distance
modulo 3: half a byte a cell, with a mark for goals.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.queue cimport queue_at
from mazepath._kernels.base.queue_bursts cimport Span
from mazepath._kernels.base.stack cimport Stack, stack_push, stack_reverse
from mazepath._kernels.families.flood.spreading cimport advance_flood, start_flood
from mazepath._kernels.grid.bit_grid cimport (
    Grid, bit_of, bit_step, exits, padded_size, take_heading
)
from mazepath._kernels.grid.places cimport NOWHERE, cell_of, place_t
from mazepath._kernels.search.descent cimport CLOCKWISE, STRAIGHT_ON, Pick, descend, walk_down
from mazepath._kernels.search.goals cimport most_steps
from mazepath._kernels.search.planes cimport Plane, begin_filling, note, note_all
from mazepath._kernels.search.query cimport BREADTH_FIRST, FEWEST_TURNS, Ends, Query
from mazepath._kernels.search.workspace cimport Workspace, can_undo, end_filling


cdef enum:
    GOAL = 4


cdef inline int label_for(int64_t distance) noexcept nogil:
    return 1 + distance % 3


cdef inline int label_at(const uint8_t* labels, int64_t bit) noexcept nogil:
    return labels[bit >> 1] >> 4 * (bit & 1) & 15


cdef inline void set_label(uint8_t* labels, int64_t bit, int label) noexcept nogil:
    labels[bit >> 1] |= label << 4 * (bit & 1)


cdef inline int label_only_goals(Workspace* work, Plane* plane, Ends goals) except -1 nogil:
    cdef Py_ssize_t i, size = 4 * padded_size(&work.grid)
    if can_undo(work, plane):
        for i in range(plane.log.size):
            plane.data[bit_of(&work.grid, plane.log.items[i]) >> 1] = 0
        plane.log.size = 0
    else:
        begin_filling(plane, size, 1 + (size >> 9))
        fill_bytes(&work.poll, plane.data, 0, size)
        end_filling(work, plane)
    for i in range(goals.count):
        note(&plane.log, goals.places[i])
        set_label(plane.data, bit_of(&work.grid, goals.places[i]), GOAL)
    return 0


cdef inline int record_queued(Workspace* work, Py_ssize_t first, Stack* visits) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(first, work.queues[0].size):
        stack_push(visits, cell_of(queue_at(&work.queues[0], i)))
    return 0


cdef inline place_t label_level(
    Workspace* work, Plane* plane, int label, Stack* visits
) except -1 nogil:
    """Label and spread from all that is queued. Return the first goal among it, or NOWHERE."""
    cdef uint8_t* labels = plane.data
    cdef Py_ssize_t i, waiting, left = work.queues[0].size
    cdef Grid grid = work.grid
    cdef int64_t bit
    cdef Span popped
    while left:
        waiting = work.queues[0].size - 1
        advance_flood(work, 1 if visits else left, work.grid.clockwise_steps, &popped)
        left -= popped.size
        note_all(&plane.log, popped)
        for i in range(popped.size):
            if visits != NULL:
                stack_push(visits, cell_of(popped.items[i]))
            bit = bit_of(&grid, popped.items[i])
            if label_at(labels, bit):
                return cell_of(popped.items[i])
            set_label(labels, bit, label)
        if visits != NULL:
            record_queued(work, waiting, visits)
    return NOWHERE


cdef inline unsigned lower_labels(
    const Grid* grid, const void* labels, place_t cell, unsigned headings
) noexcept nogil:
    cdef int64_t bit = bit_of(grid, cell), beside
    cdef int heading, wanted = label_for((label_at(<uint8_t*>labels, bit) & ~GOAL) + 1)
    cdef unsigned found = 0
    headings &= grid.heading_bits[exits(grid, bit)]
    while headings:
        heading = take_heading(&headings)
        beside = bit + bit_step(grid, heading)
        found |= <unsigned>(label_at(<uint8_t*>labels, beside) == wanted) << heading
    return found


cdef inline place_t label_outward(
    Workspace* work, const Query* query, Ends origins, Ends goals
) except -1 nogil:
    """Return the first goal reached, which is labelled too, or NOWHERE."""
    cdef Plane* labels = &work.planes.step_labels
    cdef int64_t distance = 0, most = most_steps(&work.grid, query)
    cdef place_t goal
    label_only_goals(work, labels, goals)
    start_flood(work, origins)
    if query.visits != NULL:
        record_queued(work, 0, query.visits)
    while work.queues[0].size and distance <= most:
        goal = label_level(work, labels, label_for(distance), query.visits)
        if goal != NOWHERE:
            set_label(labels.data, bit_of(&work.grid, goal), label_for(distance))
            return goal
        distance += 1
    return NOWHERE


cdef inline int breadth_first(Workspace* work, const Query* query) except -1 nogil:
    cdef Plane* labels = &work.planes.step_labels
    cdef Pick pick = CLOCKWISE if query.preference == BREADTH_FIRST else STRAIGHT_ON
    if query.preference == FEWEST_TURNS:
        if label_outward(work, query, query.targets, query.sources) == NOWHERE:
            return 0
        return descend(work, query, lower_labels, labels.data, pick)
    cdef place_t goal = label_outward(work, query, query.sources, query.targets)
    if goal != NOWHERE:
        walk_down(work, goal, query.sources, lower_labels, labels.data, pick)
        stack_reverse(&work.route)
    return 0
