"""An extension that uses mazepath without the GIL. Build it with: cythonize -i tour.pyx"""

from mazepath.capi cimport (
    Queue, Solver, Stack, queue_free, queue_init, queue_pop, queue_push, stack_free, stack_init
)


def tour(maze, stops):
    """Visit the stops in order. Return the cost and the cells' flat indices, or None."""
    cdef Solver solver = Solver(maze)
    cdef Py_ssize_t here, there, i, cols = maze.shape[1]
    cdef double cost = 0, total = 0
    cdef Queue waiting
    cdef Queue visited
    cdef Stack leg
    queue_init(&waiting)
    queue_init(&visited)
    stack_init(&leg)
    try:
        for row, col in stops:
            queue_push(&waiting, row * cols + col)
        if waiting.size == 0:
            return None
        with nogil:
            here = queue_pop(&waiting)
            queue_push(&visited, here)
            while waiting.size and cost >= 0:
                there = queue_pop(&waiting)
                cost = solver.shortest_path(
                    here // cols, here % cols, there // cols, there % cols, &leg
                )
                for i in range(1, leg.size):
                    queue_push(&visited, leg.items[i])
                here, total = there, total + cost
        return (total, [queue_pop(&visited) for _ in range(visited.size)]) if cost >= 0 else None
    finally:
        queue_free(&waiting)
        queue_free(&visited)
        stack_free(&leg)
