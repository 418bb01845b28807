"""Depth-first search: the stack is the route so far.

From its top cell, enter the first fresh neighbour clockwise from east, and mark it. With none
left, pop. When a goal is on top, the stack is the answer.
"""

from libc.stdint cimport uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport Stack, stack_pop, stack_push, stack_top
from mazepath._kernels.grid.bit_grid cimport bit_of, flip_bit, fresh_headings
from mazepath._kernels.grid.places cimport EAST, place_t, step
from mazepath._kernels.search.flood cimport fresh_cells
from mazepath._kernels.search.planes cimport Plane, note, plane_free
from mazepath._kernels.search.query cimport is_among, start_of
from mazepath._kernels.search.workspace cimport scratch


cdef void release(void* fresh) noexcept nogil:
    plane_free(<Plane*>fresh)


cdef int depth_first(Workspace* work, const Query* query) except -1 nogil:
    cdef Plane* plane = <Plane*>scratch(work, sizeof(Plane), release)
    cdef uint8_t* fresh = fresh_cells(work, plane)
    cdef Stack* route = &work.route
    cdef place_t cell = start_of(query)
    cdef unsigned choices
    cdef int heading
    while True:
        note(&plane.log, cell)
        flip_bit(fresh, bit_of(&work.grid, cell))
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
