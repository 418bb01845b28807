"""mazepath's Cython API. Everything here runs without the GIL. No other .pxd file is public.

Containers of int64_t, which double when full. Call *_init first and *_free last, and read
`.size` before a pop. A push that cannot grow raises MemoryError and leaves the contents whole.

    Stack: stack_init  stack_free  stack_push(&s, item)  stack_pop(&s)  stack_top(&s)
    Queue: queue_init  queue_free  queue_push(&q, item)  queue_pop(&q)  queue_at(&q, position)
"""

from mazepath._kernels.base.queue cimport (
    Queue, queue_at, queue_free, queue_init, queue_pop, queue_push
)
from mazepath._kernels.base.stack cimport (
    Stack, stack_free, stack_init, stack_pop, stack_push, stack_top
)


cdef enum:
    NO_ROUTE = -1
    BAD_END = -2  # on a wall, or outside the maze


# Solver(maze) needs the GIL. Each owns its scratch memory, so make one for each thread.
cdef class Solver:
    cdef object _state
    cdef void* _search

    # Return the cost of a shortest route, NO_ROUTE or BAD_END. Unless it is NULL, `route` is
    # emptied and given the route's cells from start to goal, each as row * columns + col.
    cdef double shortest_path(
        self,
        Py_ssize_t start_row,
        Py_ssize_t start_col,
        Py_ssize_t goal_row,
        Py_ssize_t goal_col,
        Stack* route,
    ) except? -3 nogil
