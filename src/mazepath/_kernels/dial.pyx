"""Dial's algorithm, for whole costs below 256 and steps that are all one length.

Every way into a cell costs the same, so the first to reach it is the best, and no distances
need keeping. A cell reached at time t waits in bucket t + its cost, then spreads like any
other wave. The wave runs from the goals, and leaves the move to make at each cell.
"""

from libc.stdint cimport int64_t
from libc.string cimport memcpy

from mazepath._kernels.burst cimport Span
from mazepath._kernels.grid cimport Grid, index_of, move_back
from mazepath._kernels.places cimport cell_of
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport Queue, queue_clear, queue_pop, queue_reserve
from mazepath._kernels.search cimport BUCKET_COUNT
from mazepath._kernels.stack cimport Stack, stack_push
from mazepath._kernels.wave cimport advance_wave, start_wave


cdef int file_arrivals(Search* search, int now, place_t start, int8_t* moves) except -1 nogil:
    """Move the queue into the buckets. Return 1 if it held the start."""
    cdef Grid grid = search.grid
    cdef Queue queue = search.queues[0]
    cdef place_t place
    cdef int64_t index
    queue_clear(&search.queues[0])
    while queue.size:
        place = queue_pop(&queue)
        index = index_of(&grid, place)
        moves[index] = move_back(&grid, place)
        if cell_of(place) == start:
            return 1
        stack_push(&search.buckets[(now + grid.terrain.small[index]) & (BUCKET_COUNT - 1)], place)
    return 0


cdef int spread_bucket(Search* search, Stack* bucket) except -1 nogil:
    """Empty a bucket through the empty queue, which is left with the cells reached."""
    cdef Queue* queue = &search.queues[0]
    cdef Span popped
    queue_reserve(queue, bucket.size + 1)
    memcpy(queue.items, bucket.items, bucket.size * sizeof(place_t))
    queue.size = queue.tail = bucket.size
    while bucket.size:
        advance_wave(search, bucket.size, &popped)
        bucket.size -= popped.size
    return 0


cdef int dial(Search* search, place_t start, Ends goals, int8_t* moves) except -1 nogil:
    """Return 1 if the start was reached."""
    cdef int now, skipped
    for now in range(BUCKET_COUNT):
        search.buckets[now].size = 0
    start_wave(search, goals)
    now = 0
    while not file_arrivals(search, now, start, moves):
        skipped = 0
        while search.buckets[now].size == 0:
            now, skipped = (now + 1) & (BUCKET_COUNT - 1), skipped + 1
            if skipped == BUCKET_COUNT:
                return 0
        worked(&search.poll, skipped >> 4)
        spread_bucket(search, &search.buckets[now])
    return 1
