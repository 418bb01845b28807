"""Own the memory of a Search, and lend one to each thread that queries a grid."""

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
            stack_free(&self.search.buckets[i])
        for i in range(PLANE_COUNT):
            free(self.search.planes[i].data)
            free(self.search.planes[i].log.items)


cdef Workspace borrow(PackedGrid packed):
    """Take a workspace. One that a failed search never gives back is simply freed."""
    cdef Workspace workspace
    try:
        # A method call, because that is atomic and Cython's inlined pop is not.
        workspace = getattr(packed.idle_workspaces, "pop")()
    except IndexError:
        workspace = Workspace()
        workspace.search.grid = packed.grid
    workspace.search.poll = new_poll()
    return workspace


cdef int give_back(PackedGrid packed, Workspace workspace) except -1:
    getattr(packed.idle_workspaces, "append")(workspace)
    return 0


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
