"""Work a circular queue in bursts: pop a span of items, then push a fan of new items for each.

Deciding all the fans before pushing any keeps the two loops free of each other's latency:
a push's address depends on every fan before it, and later loads would wait for that address.
"""

from libc.stdint cimport int64_t, uint16_t

from mazepath._kernels.queue cimport Queue, queue_reserve


cdef enum:
    BURST = 256

cdef struct Span:
    const int64_t* items
    Py_ssize_t size

cdef struct Fan:
    uint16_t first  # where in a table of offsets, which must go on for four more
    uint16_t count


cdef inline int pop_span(Queue* queue, Py_ssize_t most, Span* span) except -1 nogil:
    """Pop items that lie side by side. They stay valid for nine pushes each, which have room."""
    queue_reserve(queue, 9 * BURST)
    span.items = queue.items + queue.head
    span.size = min(most, BURST, queue.size, queue.capacity - queue.head)
    queue.size -= span.size
    queue.head = 0 if queue.head + span.size == queue.capacity else queue.head + span.size
    return 0


cdef inline void push_fans(
    Queue* queue, Span span, int64_t kept_bits, const Fan* fans, const int64_t* table
) noexcept nogil:
    """Push the kept bits of each item, plus each offset in its fan."""
    cdef int64_t* tail = queue.items + queue.tail
    cdef int64_t* end = queue.items + queue.capacity
    cdef const int64_t* offsets
    cdef int64_t base
    cdef Py_ssize_t i, j, count, laps = 0
    for i in range(span.size):
        base, offsets, count = span.items[i] & kept_bits, table + fans[i].first, fans[i].count
        if count > 4 or end - tail <= 4:
            for j in range(count):
                tail[0] = base + offsets[j]
                tail += 1
                if tail == end:
                    tail, laps = queue.items, 1
        else:
            # Writing four and keeping `count` spares a loop whose length cannot be predicted.
            tail[0], tail[1], tail[2], tail[3] = (
                base + offsets[0], base + offsets[1], base + offsets[2], base + offsets[3]
            )
            tail += count
    queue.size += laps * queue.capacity + (tail - queue.items) - queue.tail
    queue.tail = tail - queue.items
