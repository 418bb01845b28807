"""Walk straight at the goal. A walk that never has to go round anything is a shortest route.

It costs next to nothing when it fails, and needs no scratch memory when it works.
"""

from mazepath._kernels.grid cimport NEVER, Grid, bit_of, exits, window_bit
from mazepath._kernels.places cimport col_of, row_of, sign, step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.stack cimport stack_push, stack_reserve

# By the signs, plus one, of the change in row and in column.
cdef int[3][3] HEADINGS = [[7, 0, 1], [6, 0, 2], [5, 4, 3]]


cdef int beeline(Search* search, place_t start, place_t goal) except -1 nogil:
    """Return 1, with the route, if it works."""
    cdef const Grid* grid = &search.grid
    cdef place_t cell = start
    cdef unsigned choices
    cdef int down, across, heading
    stack_reserve(&search.route, 128)
    stack_push(&search.route, cell)
    while cell != goal:
        worked(&search.poll, 1)
        choices = exits(grid, bit_of(grid, cell))
        down, across = sign(row_of(goal) - row_of(cell)), sign(col_of(goal) - col_of(cell))
        heading = HEADINGS[down + 1][across + 1]
        if grid.diagonal == NEVER and heading & 1:
            heading = heading - 1 if choices & window_bit(heading - 1) else (heading + 1) & 7
        if not choices & window_bit(heading):
            search.route.size = 0
            return 0
        cell += step(heading)
        stack_push(&search.route, cell)
    return 1
