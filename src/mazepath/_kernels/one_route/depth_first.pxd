"""Depth-first search: the stack is the route so far.

From its top cell, enter the first fresh neighbour clockwise from east, and mark it. With none
left, pop. When a goal is on top, the stack is the answer.
"""

from libc.stdint cimport uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport Stack, stack_pop, stack_push, stack_top
from mazepath._kernels.grid.bit_grid cimport fresh_headings
from mazepath._kernels.grid.places cimport EAST, place_t, step
from mazepath._kernels.search.cell_values cimport cross_off, fresh_cells
from mazepath._kernels.search.query cimport Query, is_among, start_of
from mazepath._kernels.search.workspace cimport Workspace


cdef inline int depth_first(Workspace* work, const Query* query) except -1 nogil:
    cdef uint8_t* fresh = fresh_cells(work, 0)
    cdef Stack* route = &work.route
    cdef place_t cell = start_of(query)
    cdef unsigned choices
    cdef int heading
    while True:
        cross_off(work, 0, cell)
        stack_push(route, cell)
        if query.visits != NULL:
            stack_push(query.visits, cell)
        if is_among(cell, query.targets):
            return 0
        while True:
            worked(&work.poll, 1)
            choices = fresh_headings(&work.grid, fresh, stack_top(route))
            if choices:
                break
            cell = stack_pop(route)
            if query.visits != NULL:
                stack_push(query.visits, cell)
            if route.size == 0:
                return 0
        heading = EAST
        while not choices >> heading & 1:
            heading = (heading + 1) & 7
        cell = stack_top(route) + step(heading)
