"""Depth-first search: the stack is the route so far.

From its top cell, enter the first fresh neighbour clockwise from east, and mark it. With none
left, pop. When a goal is on top, the stack is the answer.
"""

from libc.stdint cimport uint8_t

from mazepath._kernels.grid cimport bit_of, flip_bit, fresh_headings
from mazepath._kernels.places cimport EAST, step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.search cimport FRESH, is_among, note
from mazepath._kernels.stack cimport Stack, stack_pop, stack_push, stack_top
from mazepath._kernels.wave cimport fresh_cells


cdef int depth_first(Search* search, place_t start, Ends goals) except -1 nogil:
    cdef uint8_t* fresh = fresh_cells(search, &search.planes[FRESH])
    cdef Stack* route = &search.route
    cdef place_t cell = start
    cdef unsigned choices
    cdef int heading
    while True:
        note(&search.planes[FRESH].log, cell)
        flip_bit(fresh, bit_of(&search.grid, cell))
        stack_push(route, cell)
        if search.visits != NULL:
            stack_push(search.visits, cell)
        if is_among(cell, goals):
            return 0
        while True:
            worked(&search.poll, 1)
            choices = fresh_headings(&search.grid, fresh, stack_top(route))
            if choices:
                break
            stack_pop(route)
            if route.size == 0:
                return 0
        heading = EAST
        while not choices >> heading & 1:
            heading = (heading + 1) & 7
        cell = stack_top(route) + step(heading)
