"""Take the checked cells that Python passes: a tuple of (row, col), sorted and distinct."""

from mazepath._kernels.places cimport place_at, place_t
from mazepath._kernels.search cimport Ends
from mazepath._kernels.stack cimport Stack, stack_push


cdef inline place_t place_from(tuple cell) except -1:
    row, col = cell
    return place_at(row, col)


cdef inline Ends ends_from(tuple cells, Stack* store) except *:
    store.size = 0
    for cell in cells:
        stack_push(store, place_from(cell))
    return Ends(store.items, store.size)
