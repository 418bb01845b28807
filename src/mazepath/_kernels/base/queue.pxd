"""A circular queue of 64-bit integers that doubles when full. All zeros is an empty queue.

    [ d e . . . a b c ]     a is the front and e the back
          ^tail ^head
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memmove

from mazepath._kernels.base.memory cimport doubled, resized


cdef struct Queue:
    int64_t* items
    Py_ssize_t size
    Py_ssize_t capacity
    Py_ssize_t head
    Py_ssize_t tail


cdef inline void queue_clear(Queue* queue) noexcept nogil:
    queue.size = queue.head = queue.tail = 0


cdef inline void queue_init(Queue* queue) noexcept nogil:
    queue.items = NULL
    queue.capacity = 0
    queue_clear(queue)


cdef inline void queue_free(Queue* queue) noexcept nogil:
    free(queue.items)
    queue_init(queue)


cdef inline int queue_grow(Queue* queue, Py_ssize_t capacity) except -1 nogil:
    cdef Py_ssize_t to_end = queue.capacity - queue.head
    queue.items = <int64_t*>resized(queue.items, capacity, sizeof(int64_t))
    if queue.size > to_end:
        # The items wrap, so the front part must stay at the end of the array.
        memmove(queue.items + capacity - to_end, queue.items + queue.head, to_end * sizeof(int64_t))
        queue.head = capacity - to_end
    else:
        queue.tail = queue.head + queue.size
    queue.capacity = capacity
    return 0


cdef inline int queue_reserve(Queue* queue, Py_ssize_t extra) except -1 nogil:
    """Make room for `extra` more items. On MemoryError the queue is as it was."""
    if extra > queue.capacity - queue.size:
        queue_grow(queue, doubled(queue.capacity, queue.size + extra))
    return 0


cdef inline void queue_push_if(Queue* queue, int64_t item, bint wanted) noexcept nogil:
    """Push into reserved room, with no branch on `wanted`, which must be 0 or 1."""
    queue.items[queue.tail] = item
    queue.size += wanted
    queue.tail += wanted
    if queue.tail == queue.capacity:
        queue.tail = 0


cdef inline int queue_push(Queue* queue, int64_t item) except -1 nogil:
    queue_reserve(queue, 1)
    queue_push_if(queue, item, True)
    return 0


cdef inline int64_t queue_at(const Queue* queue, Py_ssize_t position) noexcept nogil:
    """Return the item `position` places behind the front."""
    position += queue.head
    return queue.items[position - queue.capacity if position >= queue.capacity else position]


cdef inline int64_t queue_pop(Queue* queue) noexcept nogil:
    cdef int64_t item = queue.items[queue.head]
    queue.size -= 1
    queue.head += 1
    if queue.head == queue.capacity:
        queue.head = 0
    return item


cdef inline int64_t queue_pop_back(Queue* queue) noexcept nogil:
    queue.size -= 1
    queue.tail = (queue.tail if queue.tail else queue.capacity) - 1
    return queue.items[queue.tail]
