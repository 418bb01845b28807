"""Breadth-first search for a route, where every step costs the same.

Label distances outward on the queue, then walk back from the goal, each time to the first
neighbour clockwise from east whose label is one less. Neighbours' distances differ by one at
most, so a label need only be the distance modulo 3: half a byte a cell, with a mark for goals.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport queue_at
from mazepath._kernels.base.queue_bursts cimport Span
from mazepath._kernels.base.stack cimport Stack, stack_push, stack_reserve, stack_reverse
from mazepath._kernels.grid.bit_grid cimport (
    Grid, bit_of, exits, padded_size, take_heading, window_bit
)
from mazepath._kernels.grid.places cimport EAST, NOWHERE, cell_of, col_step, place_t, row_step, step
from mazepath._kernels.one_route.goals cimport most_steps
from mazepath._kernels.one_route.rays cimport cast_rays
from mazepath._kernels.one_route.swerves cimport remove_swerves
from mazepath._kernels.search.flood cimport Flood, advance_flood, start_flood
from mazepath._kernels.search.planes cimport (
    Plane, begin_filling, can_undo, end_filling, note, note_all, plane_free
)
from mazepath._kernels.search.query cimport Ends, start_of
from mazepath._kernels.search.workspace cimport scratch

cdef enum:
    GOAL = 4


cdef void release(void* labels) noexcept nogil:
    plane_free(<Plane*>labels)


cdef inline int label_for(int64_t distance) noexcept nogil:
    return 1 + distance % 3


cdef inline int label_at(const uint8_t* labels, int64_t bit) noexcept nogil:
    return labels[bit >> 1] >> 4 * (bit & 1) & 15


cdef inline void set_label(uint8_t* labels, int64_t bit, int label) noexcept nogil:
    labels[bit >> 1] |= label << 4 * (bit & 1)


cdef int label_only_goals(Workspace* work, Plane* plane, Ends goals) except -1 nogil:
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


cdef int record_queued(const Flood* flood, Py_ssize_t first, Stack* visits) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(first, flood.queue.size):
        stack_push(visits, cell_of(queue_at(&flood.queue, i)))
    return 0


cdef place_t label_level(
    Workspace* work, Flood* flood, Plane* plane, int label, Stack* visits
) except -1 nogil:
    """Label and spread from all that is queued. Return the first goal among it, or NOWHERE."""
    cdef uint8_t* labels = plane.data
    cdef Py_ssize_t i, waiting, left = flood.queue.size
    cdef Grid grid = work.grid
    cdef int64_t bit
    cdef Span popped
    while left:
        waiting = flood.queue.size - 1
        advance_flood(work, flood, left if visits == NULL else 1, &popped)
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
            record_queued(flood, waiting, visits)
    return NOWHERE


cdef int walk_back(
    Workspace* work, const uint8_t* labels, place_t cell, int64_t distance
) except -1 nogil:
    cdef unsigned choices
    cdef int heading
    stack_reserve(&work.route, distance + 1)
    stack_push(&work.route, cell)
    while distance:
        worked(&work.poll, 1)
        distance -= 1
        choices = exits(&work.grid, bit_of(&work.grid, cell))
        heading = EAST
        while not (
            choices & window_bit(heading)
            and label_at(labels, bit_of(&work.grid, cell + step(heading))) == label_for(distance)
        ):
            heading = (heading + 1) & 7
        cell += step(heading)
        stack_push(&work.route, cell)
    stack_reverse(&work.route)
    return 0


cdef place_t label_outward(
    Workspace* work, const Query* query, Plane* labels, int64_t* distance
) except -1 nogil:
    """Return the first goal reached, with its distance, or NOWHERE."""
    cdef int64_t most = most_steps(&work.grid, query)
    cdef place_t goal
    label_only_goals(work, labels, query.targets)
    cdef Flood* flood = start_flood(work, query.sources)
    if query.visits != NULL:
        record_queued(flood, 0, query.visits)
    flood.fan_steps = work.grid.clockwise_steps
    distance[0] = 0
    while flood.queue.size and distance[0] <= most:
        goal = label_level(work, flood, labels, label_for(distance[0]), query.visits)
        if goal != NOWHERE:
            return goal
        distance[0] += 1
    return NOWHERE


cdef int breadth_first(Workspace* work, const Query* query) except -1 nogil:
    cdef Plane* labels = <Plane*>scratch(work, sizeof(Plane), release)
    cdef int64_t distance
    cdef place_t goal = label_outward(work, query, labels, &distance)
    return 0 if goal == NOWHERE else walk_back(work, labels.data, goal, distance)


cdef int straightened_flood(Workspace* work, const Query* query) except -1 nogil:
    """The textbook's walk back swerves wherever it can."""
    breadth_first(work, query)
    return remove_swerves(work)


cdef unsigned downhill(
    const Grid* grid, const void* labels, place_t cell, unsigned headings
) noexcept nogil:
    cdef int64_t bit = bit_of(grid, cell), beside
    cdef int heading, wanted = label_for((label_at(<uint8_t*>labels, bit) & ~GOAL) + 1)
    cdef unsigned found = 0
    headings &= grid.heading_bits[exits(grid, bit)]
    while headings:
        heading = take_heading(&headings)
        beside = bit + row_step(heading) * 8 * grid.pitch + col_step(heading)
        found |= <unsigned>(label_at(<uint8_t*>labels, beside) == wanted) << heading
    return found


cdef int flood_turns(Workspace* work, const Query* query) except -1 nogil:
    cdef Plane* labels = <Plane*>scratch(work, sizeof(Plane), release)
    cdef Query backward = query[0]
    cdef int64_t distance
    backward.sources, backward.targets = query.targets, query.sources
    if label_outward(work, &backward, labels, &distance) == NOWHERE:
        return 0
    set_label(labels.data, bit_of(&work.grid, start_of(query)), label_for(distance))
    return cast_rays(work, query, downhill, labels.data)
