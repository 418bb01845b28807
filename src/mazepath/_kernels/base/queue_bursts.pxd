# cython: cdivision=True
"""Work a circular queue in bursts: pop a span of items, then push a fan of new items for each.

Deciding all the fans before pushing any keeps the two loops free of each other's latency:
a push's address depends on every fan before it, and later loads would wait for that address.
"""

from libc.stdint cimport int64_t, uint16_t

from mazepath._kernels.base.queue cimport Queue, queue_push_if, queue_reserve


cdef enum:
    BURST = 256

cdef struct Span:
    const int64_t* items
    Py_ssize_t size

cdef struct Fan:
    uint16_t first  # where in a table of offsets, padded to a multiple of four
    uint16_t count


cdef inline int pop_span(Queue* queue, Py_ssize_t most, Span* span) except -1 nogil:
    """Pop items that lie side by side. They stay valid for nine pushes each, which have room."""
    queue_reserve(queue, 9 * BURST)
    span.items = queue.items + queue.head
    span.size = min(most, BURST, queue.size, queue.capacity - queue.head)
    queue.size -= span.size
    queue.head = 0 if queue.head + span.size == queue.capacity else queue.head + span.size
    return 0


cdef inline void write_four(int64_t* slots, int64_t base, const int64_t* offsets) noexcept nogil:
    slots[0], slots[1], slots[2], slots[3] = (
        base + offsets[0], base + offsets[1], base + offsets[2], base + offsets[3]
    )


cdef inline void push_fans(
    Queue* queue, Span span, int64_t kept_bits, const Fan* fans, const int64_t* table, int widest
) noexcept nogil:
    """Push the kept bits of each item, plus each offset in its fan of at most `widest`."""
    cdef const int64_t* offsets
    cdef int64_t* tail
    cdef int64_t base
    cdef Py_ssize_t i, count, stop, done = 0
    while done < span.size:
        stop = min(span.size, done + (queue.capacity - queue.tail - 1) // widest)
        if stop == done:  # this fan may wrap
            base, offsets = span.items[done] & kept_bits, table + fans[done].first
            for i in range(fans[done].count):
                queue_push_if(queue, base + offsets[i], True)
            done += 1
            continue
        tail = queue.items + queue.tail
        for i in range(done, stop):
            base, offsets, count = span.items[i] & kept_bits, table + fans[i].first, fans[i].count
            # Writing four and keeping `count` spares a loop whose length cannot be predicted.
            write_four(tail, base, offsets)
            if widest > 4 and count > 4:
                write_four(tail + 4, base, offsets + 4)
            tail += count
        queue.size += tail - queue.items - queue.tail
        queue.tail, done = tail - queue.items, stop
