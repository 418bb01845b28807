"""A Workspace is what one thread needs to query a grid, kept from each query to the next.

Each family of kernels declares its own struct of scratch memory and asks for it with `scratch`,
so this header names none of them.
"""

from libc.stdint cimport int64_t

from mazepath._kernels.base.interrupts cimport Poll
from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.grid_map cimport GridMap


# Frees what a family's struct points to. It is also the key by which that struct is found.
ctypedef void (*Release)(void* scratch) noexcept nogil

cdef struct Scratch:  # a family's struct follows this in memory
    Scratch* next
    Release release

cdef struct Workspace:
    Grid grid
    int64_t grid_number  # changes with the grid, which outdates all scratch
    Poll poll
    Stack route  # the answer, from start to goal; empty if there is none
    double cost  # of the answer, from a kernel that knows it without adding up the route
    const char* answered_by  # the name of the last kernel
    Scratch* scratch


cdef class WorkspaceOwner:
    cdef Workspace work


cdef WorkspaceOwner new_workspace(GridMap grid_map)
cdef WorkspaceOwner borrow(GridMap grid_map)
cdef int give_back(GridMap grid_map, WorkspaceOwner owner) except -1
cdef void* add_scratch(Workspace* work, Py_ssize_t size, Release release) except NULL nogil


cdef inline void switch_grid(Workspace* work, const Grid* grid) noexcept nogil:
    work.grid = grid[0]
    work.grid_number += 1


cdef inline void* scratch(Workspace* work, Py_ssize_t size, Release release) except NULL nogil:
    """Return a family's struct: all zeros at first, and later as its last user left it."""
    cdef Scratch* header = work.scratch
    while header != NULL and header.release != release:
        header = header.next
    return header + 1 if header != NULL else add_scratch(work, size, release)
