"""Dial's algorithm, for whole costs below 256 and steps that are all one length.

Every way into a cell costs the same, so the first to reach it is the best, and no distances
need keeping. A cell reached at time t waits in bucket t + its cost, then spreads like any
other wave. The wave runs from the goals, and leaves the move to make at each cell.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.grid cimport Grid, index_of, move_number
from mazepath._kernels.places cimport cell_of, heading_of, opposite
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport Queue, queue_clear, queue_pop
from mazepath._kernels.search cimport BUCKET_COUNT
from mazepath._kernels.stack cimport Stack, stack_push
from mazepath._kernels.wave cimport Wave, begin_burst, end_burst, spread_from, start_wave


cdef int spread_bucket(Search* search, Stack* bucket) except -1 nogil:
    cdef Py_ssize_t i, burst
    cdef const int64_t* places
    cdef Wave wave
    while bucket.size:
        burst = begin_burst(search, 0, &wave, bucket.size)
        bucket.size -= burst
        places = bucket.items + bucket.size
        for i in range(burst):
            spread_from(&wave, places[i])
        end_burst(search, 0, &wave)
    return 0


cdef int file_arrivals(Search* search, int now, place_t start, int8_t* moves) except -1 nogil:
    """Move the queue into the buckets. Return 1 if it held the start."""
    cdef Grid grid = search.grid
    cdef Queue queue = search.queues[0]
    cdef const uint8_t* costs = grid.terrain.small
    cdef place_t place
    cdef int64_t index
    while queue.size:
        place = queue_pop(&queue)
        index = index_of(&grid, place)
        moves[index] = move_number(&grid, opposite(heading_of(place)))
        if cell_of(place) == start:
            return 1
        stack_push(&search.buckets[(now + costs[index]) & (BUCKET_COUNT - 1)], place)
    queue_clear(&search.queues[0])
    return 0


cdef int dial(Search* search, place_t start, Ends goals, int8_t* moves) except -1 nogil:
    """Return 1 if the start was reached."""
    cdef int now, skipped
    for now in range(BUCKET_COUNT):
        search.buckets[now].size = 0
    start_wave(search, 0, goals)
    now = 0
    while not file_arrivals(search, now, start, moves):
        for skipped in range(BUCKET_COUNT):
            now = (now + 1) & (BUCKET_COUNT - 1)
            if search.buckets[now].size:
                break
        else:
            return 0
        worked(&search.poll, skipped >> 4)
        spread_bucket(search, &search.buckets[now])
    return 1
