"""Scratch with a value for each cell, by index. Only cells that a search reaches get written."""

from libc.stdint cimport int32_t, uint8_t

from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef double* cell_totals(Workspace* work) except NULL nogil
cdef int32_t* cell_steps(Workspace* work) except NULL nogil  # in the memory of the totals
cdef uint8_t* cell_ways(Workspace* work) except NULL nogil
cdef int follow_ways(Workspace* work, const Query* query) except -1 nogil
