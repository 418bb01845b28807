"""A radix queue, for keys that never fall below the last one taken, and keys for totals.

An entry's level is the highest base-64 digit in which its key differs from `now`, and that digit
names its bucket. So a bucket on level 0 holds one key.
"""

from libc.math cimport fabs
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.base.intrinsics cimport highest_bit, lowest_bit
from mazepath._kernels.base.memory cimport doubled, resized


cdef enum:
    LEVELS = 11
    LARGEST_SPARE = 4096  # or in time every bucket would be as large as the largest

cdef packed struct Keyed:
    uint64_t key
    uint32_t item

cdef struct Bucket:
    Keyed* entries
    Py_ssize_t size, capacity

cdef struct RadixQueue:
    uint64_t now
    bint mixed  # the bucket that was last returned may hold later keys than `now`
    uint64_t occupied[LEVELS]
    Bucket buckets[LEVELS][64]  # only those that are occupied have memory
    Bucket spares[LEVELS * 64]  # the memory of emptied buckets, which is still in the cache
    int spare_count


cdef inline uint64_t as_bits(double value) noexcept nogil:
    cdef uint64_t bits
    memcpy(&bits, &value, sizeof(bits))
    return bits


cdef inline double as_real(uint64_t bits) noexcept nogil:
    cdef double value
    memcpy(&value, &bits, sizeof(value))
    return value


cdef inline uint64_t key_of(double total, double bias) noexcept nogil:
    """Round a total to the last bit of `bias`, or of the total if that is coarser."""
    cdef uint64_t size = as_bits(fabs(total) + bias) - as_bits(bias)
    if fabs(total) >= bias:
        size = as_bits(fabs(total)) - as_bits(bias / 2)
    return (1ull << 63) + (size if total >= 0 else -size)


cdef inline double least_total(uint64_t key, double bias) noexcept nogil:
    """Return a little less than any total, of 0 or more, that has this key."""
    cdef double least = as_real(key - (1ull << 63) + as_bits(bias) - 1)
    return least - bias if least < 2 * bias else least / 2


cdef inline void retire_first(RadixQueue* queue, int level) noexcept nogil:
    cdef Bucket* bucket = &queue.buckets[level][lowest_bit(queue.occupied[level])]
    queue.occupied[level] &= queue.occupied[level] - 1
    if bucket.capacity > LARGEST_SPARE:
        free(bucket.entries)
    else:
        queue.spares[queue.spare_count] = Bucket(bucket.entries, 0, bucket.capacity)
        queue.spare_count += 1
    bucket[0] = Bucket(NULL, 0, 0)


cdef inline void radix_clear(RadixQueue* queue) noexcept nogil:
    cdef int level
    for level in range(LEVELS):
        while queue.occupied[level]:
            retire_first(queue, level)


cdef inline void radix_free(RadixQueue* queue) noexcept nogil:
    radix_clear(queue)
    while queue.spare_count:
        queue.spare_count -= 1
        free(queue.spares[queue.spare_count].entries)


cdef inline int make_room(RadixQueue* queue, Bucket* bucket) except -1 nogil:
    cdef Py_ssize_t capacity = doubled(bucket.capacity, 32)
    if bucket.capacity == 0 and queue.spare_count:
        queue.spare_count -= 1
        bucket[0] = queue.spares[queue.spare_count]
    else:
        bucket.entries = <Keyed*>resized(bucket.entries, capacity, sizeof(Keyed))
        bucket.capacity = capacity
    return 0


cdef inline int radix_push(RadixQueue* queue, uint64_t key, uint32_t item) except -1 nogil:
    key = max(key, queue.now)  # in case of rounding
    cdef unsigned level = highest_bit(key ^ queue.now | 1) * 43 >> 8  # a sixth
    cdef unsigned digit = key >> 6 * level & 63
    cdef Bucket* bucket = &queue.buckets[level][digit]
    if bucket.size == bucket.capacity:
        make_room(queue, bucket)
    bucket.entries[bucket.size] = Keyed(key, item)
    bucket.size += 1
    queue.occupied[level] |= 1ull << digit
    return 0


cdef inline int least_bucket(
    RadixQueue* queue, Py_ssize_t few, Poll* poll, Bucket** found
) except -1 nogil:
    """Find the bucket of the least key, which becomes `now`, and return whether there is one.

    One of up to `few` entries may hold later keys too.
    """
    cdef Bucket* bucket
    cdef Py_ssize_t i
    cdef uint64_t least
    cdef int level = 0
    while level < LEVELS:
        if not queue.occupied[level]:
            level += 1
            continue
        bucket = &queue.buckets[level][lowest_bit(queue.occupied[level])]
        if bucket.size:
            least = bucket.entries[0].key
            for i in range(bucket.size if level else 0):
                least = min(least, bucket.entries[i].key)
            queue.now, queue.mixed = least, level > 0
            if level == 0 or bucket.size <= few:
                found[0] = bucket
                return True
            for i in range(bucket.size):
                worked(poll, 1)
                radix_push(queue, bucket.entries[i].key, bucket.entries[i].item)
        retire_first(queue, level)
        level = 0
    return False
