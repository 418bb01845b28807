"""Scratch with a value for each cell, by index. Only cells that a search reaches get written."""

from libc.stdint cimport int8_t

from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef double* cell_totals(Workspace* work) except NULL nogil
cdef int8_t* cell_moves(Workspace* work) except NULL nogil
cdef int follow_moves(Workspace* work, const Query* query) except -1 nogil
