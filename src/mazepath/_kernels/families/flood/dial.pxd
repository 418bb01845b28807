"""Dial's algorithm, for whole costs below 256 and steps that are all one length.

Every way into a cell costs the same, so the first to reach it is the best, and no distances
need keeping. A cell reached at time t waits in bucket t + its cost, then spreads like any
other flood. The flood runs from the goals, and leaves the way to go at each cell.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.memory cimport zeroed
from mazepath._kernels.base.queue cimport Queue, queue_clear, queue_pop, queue_reserve
from mazepath._kernels.base.queue_bursts cimport Span
from mazepath._kernels.base.stack cimport Stack, stack_push
from mazepath._kernels.families.flood.spreading cimport advance_flood, start_flood
from mazepath._kernels.grid.bit_grid cimport Grid, index_of
from mazepath._kernels.grid.places cimport cell_of, place_t, way_back
from mazepath._kernels.search.cell_values cimport cell_ways
from mazepath._kernels.search.descent cimport follow_ways
from mazepath._kernels.search.query cimport Query, start_of
from mazepath._kernels.search.workspace cimport BUCKET_COUNT, Workspace


cdef inline int file_arrivals(
    Workspace* work, Stack* buckets, int now, place_t start, uint8_t* ways
) except -1 nogil:
    """Move the queue into the buckets. Return 1 if it held the start."""
    cdef Grid grid = work.grid
    cdef Queue queue = work.queues[0]
    cdef place_t place
    cdef int64_t index
    queue_clear(&work.queues[0])
    while queue.size:
        place = queue_pop(&queue)
        index = index_of(&grid, place)
        ways[index] = way_back(place)
        if cell_of(place) == start:
            return 1
        stack_push(&buckets[(now + grid.terrain.small[index]) & (BUCKET_COUNT - 1)], place)
    return 0


cdef inline int spread_bucket(Workspace* work, Stack* bucket) except -1 nogil:
    """Empty a bucket through the empty queue, which is left with the cells reached."""
    cdef Queue* queue = &work.queues[0]
    cdef Span popped
    queue_reserve(queue, bucket.size + 1)
    memcpy(queue.items, bucket.items, bucket.size * sizeof(place_t))
    queue.size = queue.tail = bucket.size
    while bucket.size:
        advance_flood(work, bucket.size, work.grid.fan_steps, &popped)
        bucket.size -= popped.size
    return 0


cdef inline int dial(Workspace* work, const Query* query) except -1 nogil:
    cdef uint8_t* ways = cell_ways(work)
    cdef int skipped, now
    if work.buckets == NULL:
        work.buckets = <Stack*>zeroed(BUCKET_COUNT * sizeof(Stack))
    cdef Stack* buckets = work.buckets
    for now in range(BUCKET_COUNT):
        buckets[now].size = 0
    now = 0
    start_flood(work, query.targets)
    while not file_arrivals(work, buckets, now, start_of(query), ways):
        skipped = 0
        while buckets[now].size == 0:
            now, skipped = (now + 1) & (BUCKET_COUNT - 1), skipped + 1
            if skipped == BUCKET_COUNT:
                return 0
        worked(&work.poll, skipped >> 4)
        spread_bucket(work, &buckets[now])
    return follow_ways(work, start_of(query), query.targets)
