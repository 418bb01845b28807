"""A Workspace is what one thread needs to query a grid, kept from each query to the next.

It owns all scratch memory, so a kernel that fails or is interrupted has nothing to free.
"""

from libc.stdint cimport int64_t

from mazepath._kernels.base.calendar_queue cimport Calendar
from mazepath._kernels.base.interrupts cimport Poll
from mazepath._kernels.base.queue cimport Queue
from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.grid_map cimport GridMap
from mazepath._kernels.search.planes cimport Plane


cdef enum:
    BUCKET_COUNT = 256

cdef struct Planes:
    # These keep their contents, and the next query undoes what was changed: see planes.pxd.
    Plane fresh[2]  # see cell_values.pxd
    Plane step_labels, tile_marks, tile_states, room_marks, jump_slots
    Plane visit_numbers[2]
    Plane hub_weights
    # These hold anything.
    Plane totals, ways
    Plane spare[6]  # for the kernel that is running

cdef struct Stacks:
    Stack goals, nearest, best_route  # for those who run several kernels in turn
    Stack spare[2]

cdef struct Workspace:
    Grid grid
    int64_t grid_number  # changes with the grid, which outdates all scratch
    Poll poll
    Stack route  # the answer, from start to goal; empty if there is none
    double cost  # of the answer, from a kernel that knows it without adding up the route
    const char* answered_by  # the name of the last kernel
    Planes planes
    Stacks stacks
    Queue queues[2]
    Calendar calendar
    Stack* buckets  # NULL, or BUCKET_COUNT of them


cdef class WorkspaceOwner:
    cdef Workspace work


cdef WorkspaceOwner new_workspace(GridMap grid_map)
cdef WorkspaceOwner borrow(GridMap grid_map)
cdef int give_back(GridMap grid_map, WorkspaceOwner owner) except -1


cdef inline void switch_grid(Workspace* work, const Grid* grid) noexcept nogil:
    work.grid = grid[0]
    work.grid_number += 1


cdef inline void end_filling(const Workspace* work, Plane* plane) noexcept nogil:
    plane.filled_for = work.grid_number


cdef inline bint can_undo(const Workspace* work, const Plane* plane) noexcept nogil:
    return plane.filled_for == work.grid_number and plane.log.size < plane.log.capacity
