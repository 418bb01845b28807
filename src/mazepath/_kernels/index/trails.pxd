"""A trail is the cells of an arc. A short one is runs, a byte each: | steps - 1: 5 | heading: 3 |.

A long one is two shorter trails, so the trails of all the shortcuts take little room.
"""

from libc.stdint cimport int32_t

from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.index.ledger cimport Ledger
from mazepath._kernels.index.tables cimport Tables
from mazepath._kernels.search.workspace cimport Workspace


cdef struct TrailMaker:
    Tables* tables
    Ledger* ledger
    Py_ssize_t trails, runs  # made so far


cdef int32_t line_trail(TrailMaker* maker, const Grid* grid, place_t a, place_t b) except -1 nogil
cdef int32_t joined_trail(TrailMaker* maker, int32_t first, int32_t second) except -1 nogil
cdef int flatten_trail(TrailMaker* maker, int32_t trail) except -1 nogil

# These two add to `work.route`, from its last cell on. `pending` has the first trail on top.
cdef int walk_line(Workspace* work, place_t a, place_t b, bint from_b) except -1 nogil
cdef int walk_trails(Workspace* work, const Tables* tables, Stack* pending) except -1 nogil


cdef inline int32_t backwards(int32_t trail) noexcept nogil:
    return trail ^ 1
