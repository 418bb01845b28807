"""Own the memory of a Search, and lend one to each thread that queries a grid."""

from cpython.list cimport PyList_Append
from libc.stdlib cimport free
from libc.string cimport memset

from mazepath._kernels.calendar cimport calendar_free
from mazepath._kernels.poll cimport new_poll, worked
from mazepath._kernels.queue cimport queue_free
from mazepath._kernels.stack cimport stack_free


cdef class Workspace:
    def __dealloc__(self):
        cdef int i
        stack_free(&self.search.route)
        stack_free(&self.search.ends)
        calendar_free(&self.search.calendar)
        for i in range(2):
            queue_free(&self.search.queues[i])
        for i in range(BUCKET_COUNT):
            if self.search.buckets[i].capacity:
                stack_free(&self.search.buckets[i])
        for i in range(PLANE_COUNT):
            free(self.search.planes[i].data)
            free(self.search.planes[i].log.items)


# Allocating would take longer than searching a tiny grid, so all of those share these.
idle_tiny_workspaces = []
# The method itself, because that is atomic and Cython's inlined pop is not.
cdef object pop_last = list.__dict__["pop"]


cdef inline bint is_tiny(PackedGrid packed) noexcept:
    return packed.grid.rows * packed.grid.pitch <= 1024


cdef Workspace borrow(PackedGrid packed):
    """Take a workspace. One that a failed search never gives back is simply freed."""
    idle = idle_tiny_workspaces if is_tiny(packed) else packed.idle_workspaces
    cdef Workspace workspace
    try:
        workspace = pop_last(idle)
    except IndexError:
        workspace = Workspace.__new__(Workspace)
        workspace.search.grid = packed.grid
    if is_tiny(packed):
        switch_grid(&workspace.search, &packed.grid)
    workspace.search.poll = new_poll()
    return workspace


cdef int give_back(PackedGrid packed, Workspace workspace) except -1:
    idle = idle_tiny_workspaces if is_tiny(packed) else packed.idle_workspaces
    return PyList_Append(idle, workspace)


cdef void switch_grid(Search* search, const Grid* grid) noexcept nogil:
    """Keep the memory, but forget all that was derived from the last grid."""
    cdef int i
    search.grid = grid[0]
    search.lattice.surveyed = False
    for i in range(PLANE_COUNT):
        search.planes[i].filled = False


cdef int fill_bytes(Poll* poll, void* block, int value, Py_ssize_t size) except -1 nogil:
    """A memset that Ctrl-C can stop: gigabytes take seconds."""
    cdef Py_ssize_t piece, done = 0
    while done < size:
        piece = min(size - done, 1 << 22)
        memset(<uint8_t*>block + done, value, piece)
        worked(poll, piece >> 4)
        done += piece
    return 0
