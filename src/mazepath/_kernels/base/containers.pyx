"""The stack and the queue as Python objects. Each call holds the object's critical section."""

cimport cython
from libc.stdint cimport int64_t

from mazepath._kernels.base.queue cimport (
    Queue, queue_at, queue_free, queue_pop, queue_push, queue_reserve
)
from mazepath._kernels.base.stack cimport (
    Stack, stack_free, stack_pop, stack_push, stack_reserve, stack_top
)

cdef class StackCore:
    """Reading an empty one returns None."""

    cdef Stack stack

    def __dealloc__(self):
        stack_free(&self.stack)

    @cython.critical_section
    def reserve(self, Py_ssize_t extra):
        stack_reserve(&self.stack, extra)

    @cython.critical_section
    def push(self, int64_t item):
        stack_push(&self.stack, item)

    @cython.critical_section
    def pop(self):
        return stack_pop(&self.stack) if self.stack.size else None

    @cython.critical_section
    def last(self):
        return stack_top(&self.stack) if self.stack.size else None

    @cython.critical_section
    def at(self, Py_ssize_t position):
        return self.stack.items[position] if 0 <= position < self.stack.size else None

    @cython.critical_section
    def size_and_capacity(self):
        return self.stack.size, self.stack.capacity


cdef class QueueCore:
    """Reading an empty one returns None."""

    cdef Queue queue

    def __dealloc__(self):
        queue_free(&self.queue)

    @cython.critical_section
    def reserve(self, Py_ssize_t extra):
        queue_reserve(&self.queue, extra)

    @cython.critical_section
    def push(self, int64_t item):
        queue_push(&self.queue, item)

    @cython.critical_section
    def pop(self):
        return queue_pop(&self.queue) if self.queue.size else None

    @cython.critical_section
    def last(self):
        return queue_at(&self.queue, self.queue.size - 1) if self.queue.size else None

    @cython.critical_section
    def at(self, Py_ssize_t position):
        return queue_at(&self.queue, position) if 0 <= position < self.queue.size else None

    @cython.critical_section
    def size_and_capacity(self):
        return self.queue.size, self.queue.capacity
