from libc.stdint cimport uint8_t

from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.search.query cimport Ends
from mazepath._kernels.search.workspace cimport Workspace


cdef struct Region:
    const uint8_t* fresh  # a flood's plane
    bint reached  # the open cells that it has reached, or else those that it has not
    Py_ssize_t top, bottom, left, right  # none lies outside these rows and columns


cdef int nearest_cells(
    Workspace* work, const Region* region, Ends goals, Stack* cells
) except -1 nogil
