"""Join one end of a query to the graph, and climb the hierarchy as far as the labels."""

from libc.stdint cimport int32_t

from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.index.heap cimport Heap
from mazepath._kernels.index.ledger cimport Ledger
from mazepath._kernels.search.workspace cimport Workspace


cdef struct Visit:
    double weight
    double bound  # no route between the ends by way of this visit weighs less
    int32_t node
    int32_t parent  # the visit below, or 0 for a node that the end sees
    int32_t trail   # from there

cdef struct Climb:
    Ledger ledger
    Visit* visits  # from 1; visit 0 has infinite weight
    Py_ssize_t count
    int32_t* visit_of  # each node, or 0
    Heap waiting
    Stack seen


cdef int climb_from(Workspace* work, Climb* climb, place_t end) except -1 nogil
cdef void free_climb(Climb* climb) noexcept nogil
