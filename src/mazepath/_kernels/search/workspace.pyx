"""Own the memory of a Workspace, and lend one to each thread that queries a map."""

cimport cython
from cpython.list cimport PyList_Append
from libc.stdlib cimport free

from mazepath._kernels.base.calendar_queue cimport calendar_free
from mazepath._kernels.base.interrupts cimport new_poll
from mazepath._kernels.base.queue cimport queue_free
from mazepath._kernels.base.stack cimport stack_free
from mazepath._kernels.search.planes cimport plane_free


cdef class WorkspaceOwner:
    def __dealloc__(self):
        cdef size_t i
        for i in range(sizeof(Planes) // sizeof(Plane)):
            plane_free(<Plane*>&self.work.planes + i)
        for i in range(sizeof(Stacks) // sizeof(Stack)):
            stack_free(<Stack*>&self.work.stacks + i)
        for i in range(BUCKET_COUNT if self.work.buckets != NULL else 0):
            stack_free(self.work.buckets + i)
        free(self.work.buckets)
        stack_free(&self.work.route)
        queue_free(&self.work.queues[0])
        queue_free(&self.work.queues[1])
        calendar_free(&self.work.calendar)


# Allocating would take longer than searching a tiny grid, so all of those share these.
idle_tiny_workspaces = []


cdef inline bint is_tiny(GridMap grid_map) noexcept:
    return grid_map.grid.rows * grid_map.grid.pitch <= 1024


cdef inline list idle_workspaces(GridMap grid_map):
    return idle_tiny_workspaces if is_tiny(grid_map) else grid_map.idle_workspaces


cdef WorkspaceOwner new_workspace(GridMap grid_map):
    cdef WorkspaceOwner owner = WorkspaceOwner.__new__(WorkspaceOwner)
    switch_grid(&owner.work, &grid_map.grid)
    return owner


cdef WorkspaceOwner borrow(GridMap grid_map):
    """Take a workspace. One that a failed query never gives back is simply freed."""
    cdef WorkspaceOwner owner
    cdef list idle = idle_workspaces(grid_map)
    with cython.critical_section(idle):
        owner = idle.pop() if idle else None
    if owner is None:
        return new_workspace(grid_map)
    if is_tiny(grid_map):
        switch_grid(&owner.work, &grid_map.grid)
    owner.work.poll = new_poll()
    return owner


cdef int give_back(GridMap grid_map, WorkspaceOwner owner) except -1:
    return PyList_Append(idle_workspaces(grid_map), owner)
