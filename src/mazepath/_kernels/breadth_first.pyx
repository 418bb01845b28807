"""Breadth-first search for a route, where every step costs the same.

Label distances outward on the queue, then walk back, each time to the first neighbour
clockwise from east whose label is one less. Neighbours' distances differ by one at most, so a
label is only the distance modulo 3, and the end it counts from: half a byte a cell.

With `both_ways`, a wave leaves each end, and the smaller one takes the next level. The first
cell that both reach lies on a shortest route.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.grid cimport bit_of, exits, padded_size, window_bit
from mazepath._kernels.places cimport EAST, NOWHERE, cell_of, step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport queue_at
from mazepath._kernels.search cimport LABELS, Log, Plane, begin_filling, can_undo, fill_bytes, note
from mazepath._kernels.stack cimport stack_push, stack_reserve, stack_reverse
from mazepath._kernels.wave cimport Wave, advance, begin_burst, end_burst, start_wave

cdef enum:
    FROM_START, FROM_GOALS


cdef inline int label_for(int side, int64_t distance) noexcept nogil:
    return 1 + 3 * side + distance % 3


cdef inline int label_at(const uint8_t* labels, int64_t bit) noexcept nogil:
    return labels[bit >> 1] >> 4 * (bit & 1) & 15


cdef int clear_labels(Search* search) except -1 nogil:
    cdef Plane* plane = &search.planes[LABELS]
    cdef Py_ssize_t i, size = 4 * padded_size(&search.grid)
    if can_undo(plane):
        for i in range(plane.log.size):
            plane.data[plane.log.items[i] >> 1] = 0
        plane.log.size = 0
    else:
        begin_filling(plane, size, 1 + (size >> 9))
        fill_bytes(&search.poll, plane.data, 0, size)
        plane.filled = True
    return 0


cdef place_t label_level(Search* search, int side, int label) except -1 nogil:
    """Label and spread from all that is queued. Return a cell labelled from the other end."""
    cdef uint8_t* labels = search.planes[LABELS].data
    cdef Log log = search.planes[LABELS].log
    cdef Py_ssize_t _, burst, left = search.queues[side].size
    cdef place_t place, meeting = NOWHERE
    cdef int64_t bit
    cdef Wave wave
    while left and meeting == NOWHERE:
        burst = begin_burst(search, side, &wave, left)
        left -= burst
        for _ in range(burst):
            place = advance(&wave)
            bit = bit_of(&wave.grid, place)
            if label_at(labels, bit):
                meeting = cell_of(place)
                break
            labels[bit >> 1] |= label << 4 * (bit & 1)
            note(&log, bit)
        end_burst(search, side, &wave)
        search.planes[LABELS].log.size = log.size
    return meeting


cdef int walk_back(Search* search, place_t cell, int side, int64_t distance) except -1 nogil:
    cdef const uint8_t* labels = search.planes[LABELS].data
    cdef unsigned choices
    cdef int heading, wanted
    while distance:
        worked(&search.poll, 1)
        distance -= 1
        wanted = label_for(side, distance)
        choices = exits(&search.grid, bit_of(&search.grid, cell))
        heading = EAST
        while not (
            choices & window_bit(heading)
            and label_at(labels, bit_of(&search.grid, cell + step(heading))) == wanted
        ):
            heading = (heading + 1) & 7
        cell += step(heading)
        stack_push(&search.route, cell)
    return 0


cdef int record_level(Search* search) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(search.queues[FROM_START].size):
        stack_push(search.visits, cell_of(queue_at(&search.queues[FROM_START], i)))
    return 0


cdef int breadth_first(Search* search, place_t start, Ends goals, bint both_ways) except -1 nogil:
    cdef int64_t[2] distance = [-1, 0]
    cdef place_t meeting = NOWHERE
    cdef int side = FROM_START
    clear_labels(search)
    start_wave(search, FROM_START, Ends(&start, 1))
    start_wave(search, FROM_GOALS, goals)
    label_level(search, FROM_GOALS, label_for(FROM_GOALS, 0))
    while meeting == NOWHERE:
        if search.queues[side].size == 0:
            return 0
        if search.visits != NULL:
            record_level(search)
        distance[side] += 1
        meeting = label_level(search, side, label_for(side, distance[side]))
        side = both_ways and search.queues[1].size < search.queues[0].size
    stack_reserve(&search.route, distance[0] + distance[1] + 1)
    stack_push(&search.route, meeting)
    walk_back(search, meeting, FROM_START, distance[0])
    stack_reverse(&search.route)
    return walk_back(search, meeting, FROM_GOALS, distance[1])
