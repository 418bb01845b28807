"""A calendar queue: a priority queue for keys that never fall below the last one taken.

Keys are sorted into a ring of narrow buckets, so that the binary heap holds only the current
bucket and the few keys beyond the ring. Where the caller knows that order within a bucket does
not matter, the current bucket skips the heap too.
"""

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from mazepath._kernels.base.heap cimport Entry, sift_in, sift_out
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.base.memory cimport doubled, resized


cdef enum:
    RING_WORDS = 128
    RING = 64 * RING_WORDS

cdef struct Booking:
    Entry entry
    Py_ssize_t next  # 0 ends a list, so link 0 is never used

cdef struct Calendar:
    double origin, buckets_per_unit
    int64_t today  # the current bucket, counted from the origin
    bint ordered
    Entry* heap
    Py_ssize_t heap_size, heap_capacity
    Booking* links
    Py_ssize_t links_made, links_capacity, spare_link, links_in_ring
    uint64_t occupied[RING_WORDS]
    Py_ssize_t* first  # each bucket's list, valid where `occupied` says so


cdef inline void calendar_free(Calendar* calendar) noexcept nogil:
    free(calendar.heap)
    free(calendar.links)
    free(calendar.first)


cdef inline int calendar_reset(Calendar* calendar, double width, bint ordered) except -1 nogil:
    if calendar.first == NULL:
        calendar.first = <Py_ssize_t*>resized(NULL, RING, sizeof(Py_ssize_t))
    calendar.origin = 0
    calendar.buckets_per_unit = 1 / width
    calendar.ordered = ordered
    calendar.today = calendar.heap_size = calendar.spare_link = calendar.links_in_ring = 0
    calendar.links_made = 1
    memset(calendar.occupied, 0, sizeof(calendar.occupied))
    return 0


cdef inline bint calendar_is_empty(const Calendar* calendar) noexcept nogil:
    return calendar.heap_size + calendar.links_in_ring == 0


cdef inline int heap_push(Calendar* calendar, Entry entry) except -1 nogil:
    cdef Py_ssize_t capacity, hole = calendar.heap_size
    if hole == calendar.heap_capacity:
        capacity = doubled(hole, 64)
        calendar.heap = <Entry*>resized(calendar.heap, capacity, sizeof(Entry))
        calendar.heap_capacity = capacity
    calendar.heap_size += 1
    # The newest of equal keys rises highest, so A* runs straight on across open ground.
    sift_in(calendar.heap, hole, entry, True)
    return 0


cdef inline Entry heap_pop(Calendar* calendar) noexcept nogil:
    calendar.heap_size -= 1
    return sift_out(calendar.heap, calendar.heap_size)


cdef inline double day_of(const Calendar* calendar, double key) noexcept nogil:
    return (key - calendar.origin) * calendar.buckets_per_unit


cdef inline bint is_occupied(const Calendar* calendar, int bucket) noexcept nogil:
    return calendar.occupied[bucket >> 6] >> (bucket & 63) & 1


cdef inline int calendar_push(Calendar* calendar, double key, int64_t item) except -1 nogil:
    cdef double day = day_of(calendar, key)
    cdef Py_ssize_t capacity, link = calendar.spare_link
    if not calendar.today + 1 <= day < calendar.today + RING:
        return heap_push(calendar, Entry(key, item))
    if link:
        calendar.spare_link = calendar.links[link].next
    else:
        link = calendar.links_made
        if link >= calendar.links_capacity:
            capacity = doubled(link, 256)
            calendar.links = <Booking*>resized(calendar.links, capacity, sizeof(Booking))
            calendar.links_capacity = capacity
        calendar.links_made += 1
    cdef int bucket = <int64_t>day & (RING - 1)
    calendar.links[link] = Booking(
        Entry(key, item), calendar.first[bucket] & -<Py_ssize_t>is_occupied(calendar, bucket)
    )
    calendar.first[bucket] = link
    calendar.occupied[bucket >> 6] |= <uint64_t>1 << (bucket & 63)
    calendar.links_in_ring += 1
    return 0


cdef inline Entry unlink(Calendar* calendar, int bucket) noexcept nogil:
    cdef Py_ssize_t link = calendar.first[bucket]
    calendar.first[bucket] = calendar.links[link].next
    calendar.occupied[bucket >> 6] ^= <uint64_t>(calendar.first[bucket] == 0) << (bucket & 63)
    calendar.links[link].next = calendar.spare_link
    calendar.spare_link = link
    calendar.links_in_ring -= 1
    return calendar.links[link].entry


cdef inline int64_t next_occupied_day(const Calendar* calendar) noexcept nogil:
    cdef int64_t day = calendar.today
    cdef uint64_t ahead = calendar.occupied[(day & (RING - 1)) >> 6] >> (day & 63)
    while not ahead:
        day = (day | 63) + 1
        ahead = calendar.occupied[(day & (RING - 1)) >> 6]
    return day + lowest_bit(ahead)


cdef inline int calendar_pop(Calendar* calendar, Entry* least) except -1 nogil:
    cdef int64_t day
    if calendar.links_in_ring == 0:
        # Start the ring again from here, so that days stay small whatever the keys.
        calendar.origin, calendar.today = calendar.heap[0].key, 0
    elif not (calendar.heap_size and day_of(calendar, calendar.heap[0].key) < calendar.today + 1):
        day = next_occupied_day(calendar)
        if calendar.heap_size and day_of(calendar, calendar.heap[0].key) < day:
            calendar.today = <int64_t>day_of(calendar, calendar.heap[0].key)
        else:
            calendar.today = day
            if not calendar.ordered:
                least[0] = unlink(calendar, day & (RING - 1))
                return 0
            while is_occupied(calendar, day & (RING - 1)):
                heap_push(calendar, unlink(calendar, day & (RING - 1)))
    least[0] = heap_pop(calendar)
    return 0
