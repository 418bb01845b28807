"""Breadth-first search for a route, where every step costs the same.

Label distances outward on the queue, then walk back from the goal, each time to the first
neighbour clockwise from east whose label is one less. Neighbours' distances differ by one at
most, so a label need only be the distance modulo 3: half a byte a cell, with a mark for goals.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.burst cimport Span
from mazepath._kernels.grid cimport Grid, bit_of, exits, padded_size, window_bit
from mazepath._kernels.places cimport EAST, NOWHERE, cell_of, step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.search cimport (
    LABELS, Plane, begin_filling, can_undo, fill_bytes, note, note_all
)
from mazepath._kernels.stack cimport stack_push, stack_reserve, stack_reverse
from mazepath._kernels.wave cimport advance_wave, start_wave

cdef enum:
    GOAL = 4


cdef inline int label_for(int64_t distance) noexcept nogil:
    return 1 + distance % 3


cdef inline int label_at(const uint8_t* labels, int64_t bit) noexcept nogil:
    return labels[bit >> 1] >> 4 * (bit & 1) & 15


cdef inline void set_label(uint8_t* labels, int64_t bit, int label) noexcept nogil:
    labels[bit >> 1] |= label << 4 * (bit & 1)


cdef int label_only_goals(Search* search, Ends goals) except -1 nogil:
    cdef Plane* plane = &search.planes[LABELS]
    cdef Py_ssize_t i, size = 4 * padded_size(&search.grid)
    if can_undo(plane):
        for i in range(plane.log.size):
            plane.data[bit_of(&search.grid, plane.log.items[i]) >> 1] = 0
        plane.log.size = 0
    else:
        begin_filling(plane, size, 1 + (size >> 9))
        fill_bytes(&search.poll, plane.data, 0, size)
        plane.filled = True
    for i in range(goals.count):
        note(&plane.log, goals.places[i])
        set_label(plane.data, bit_of(&search.grid, goals.places[i]), GOAL)
    return 0


cdef place_t label_level(Search* search, int label) except -1 nogil:
    """Label and spread from all that is queued. Return the first goal among it, or NOWHERE."""
    cdef uint8_t* labels = search.planes[LABELS].data
    cdef Py_ssize_t i, left = search.queues[0].size
    cdef Grid grid = search.grid
    cdef int64_t bit
    cdef Span popped
    while left:
        advance_wave(search, left, &popped)
        left -= popped.size
        note_all(&search.planes[LABELS].log, popped)
        for i in range(popped.size):
            if search.visits != NULL:
                stack_push(search.visits, cell_of(popped.items[i]))
            bit = bit_of(&grid, popped.items[i])
            if label_at(labels, bit):
                return cell_of(popped.items[i])
            set_label(labels, bit, label)
    return NOWHERE


cdef int walk_back(Search* search, place_t cell, int64_t distance) except -1 nogil:
    cdef const uint8_t* labels = search.planes[LABELS].data
    cdef unsigned choices
    cdef int heading
    stack_reserve(&search.route, distance + 1)
    stack_push(&search.route, cell)
    while distance:
        worked(&search.poll, 1)
        distance -= 1
        choices = exits(&search.grid, bit_of(&search.grid, cell))
        heading = EAST
        while not (
            choices & window_bit(heading)
            and label_at(labels, bit_of(&search.grid, cell + step(heading))) == label_for(distance)
        ):
            heading = (heading + 1) & 7
        cell += step(heading)
        stack_push(&search.route, cell)
    stack_reverse(&search.route)
    return 0


cdef int breadth_first(Search* search, place_t start, Ends goals) except -1 nogil:
    cdef int64_t distance = 0
    cdef place_t goal
    label_only_goals(search, goals)
    start_wave(search, Ends(&start, 1))
    while search.queues[0].size:
        goal = label_level(search, label_for(distance))
        if goal != NOWHERE:
            return walk_back(search, goal, distance)
        distance += 1
    return 0
