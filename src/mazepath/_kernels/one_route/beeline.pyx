"""Walk straight at the goal. A walk that never has to go round anything is a shortest route.

It costs next to nothing when it fails, and needs no scratch memory when it works.
"""

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport stack_push, stack_reserve
from mazepath._kernels.grid.bit_grid cimport NEVER, Grid, bit_of, exits, window_bit
from mazepath._kernels.grid.places cimport col_of, place_t, row_of, sign, step
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.query cimport goal_of, start_of

# By the signs, plus one, of the change in row and in column.
cdef int[3][3] HEADING_BY_SIGNS = [[7, 0, 1], [6, 0, 2], [5, 4, 3]]


cdef int beeline(Workspace* work, const Query* query) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef place_t cell = start_of(query), goal = goal_of(query)
    cdef unsigned choices
    cdef int down, across, heading
    stack_reserve(&work.route, 128)
    stack_push(&work.route, cell)
    while cell != goal:
        worked(&work.poll, 1)
        choices = exits(grid, bit_of(grid, cell))
        down, across = sign(row_of(goal) - row_of(cell)), sign(col_of(goal) - col_of(cell))
        heading = HEADING_BY_SIGNS[down + 1][across + 1]
        if grid.diagonal == NEVER and heading & 1:
            heading = heading - 1 if choices & window_bit(heading - 1) else (heading + 1) & 7
        if not choices & window_bit(heading):
            return DECLINED
        cell += step(heading)
        stack_push(&work.route, cell)
    return 0
