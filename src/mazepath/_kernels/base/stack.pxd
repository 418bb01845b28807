"""An array stack of 64-bit integers that doubles when full. All zeros is an empty stack."""

from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from mazepath._kernels.base.memory cimport doubled, resized


cdef struct Stack:
    int64_t* items
    Py_ssize_t size
    Py_ssize_t capacity


cdef inline void stack_init(Stack* stack) noexcept nogil:
    stack.items = NULL
    stack.size = stack.capacity = 0


cdef inline void stack_free(Stack* stack) noexcept nogil:
    free(stack.items)
    stack_init(stack)


cdef inline int stack_reserve(Stack* stack, Py_ssize_t extra) except -1 nogil:
    """Make room for `extra` more items. On MemoryError the stack is as it was."""
    cdef Py_ssize_t capacity
    if extra > stack.capacity - stack.size:
        capacity = doubled(stack.capacity, stack.size + extra)
        stack.items = <int64_t*>resized(stack.items, capacity, sizeof(int64_t))
        stack.capacity = capacity
    return 0


cdef inline int stack_push(Stack* stack, int64_t item) except -1 nogil:
    if stack.size == stack.capacity:
        stack_reserve(stack, 1)
    stack.items[stack.size] = item
    stack.size += 1
    return 0


cdef inline int stack_extend(Stack* stack, const Stack* other) except -1 nogil:
    if other.size:
        stack_reserve(stack, other.size)
        memcpy(stack.items + stack.size, other.items, other.size * sizeof(int64_t))
        stack.size += other.size
    return 0


cdef inline int64_t stack_top(const Stack* stack) noexcept nogil:
    return stack.items[stack.size - 1]


cdef inline int64_t stack_pop(Stack* stack) noexcept nogil:
    stack.size -= 1
    return stack.items[stack.size]


cdef inline void stack_reverse(Stack* stack) noexcept nogil:
    cdef int64_t* items = stack.items
    cdef Py_ssize_t i, last = stack.size - 1
    for i in range(stack.size >> 1):
        items[i], items[last - i] = items[last - i], items[i]
