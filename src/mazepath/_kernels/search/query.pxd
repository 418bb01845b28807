"""A Query is one question about a map.

A route runs from the one source to the cheapest of the targets. A field has either sources,
and measures from them, or targets, and measures to them. If it has both, it measures from the
sources, and need be right only at the targets.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.grid_map cimport GridMap
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.search.workspace cimport Workspace


cdef enum Output:
    ROUTE
    COST   # of the route, whose cells are not wanted
    STEPS  # a field of int32 distances, where every step costs 1
    COSTS  # a field of float64 distances
    MOVES  # a field of int8 best moves
    WAYS   # a field of bytes: a bit for each heading that is a best way back to the origins

cdef enum Preference:
    CHEAPEST, FEWEST_TURNS
    DEPTH_FIRST, BREADTH_FIRST  # the very route that the textbook's search gives

cdef struct Ends:
    const place_t* places  # sorted and distinct
    Py_ssize_t count

cdef struct Query:
    Ends sources, targets
    double limit  # on the cost: see `widened_limit`
    Output output
    void* field
    double fill  # for the cells of a field of distances that are out of reach
    Preference preference
    bint closest  # settle for the reachable cell nearest a target; targets may then be walls
    const char* forced  # the name of the kernel to run, or NULL
    int shrink  # tests halve every budget and threshold of size this many times
    Stack* visits  # or NULL: each cell as it joins a textbook search's stack or queue, and leaves


cdef class CellSet:
    cdef Ends ends
    cdef place_t only
    cdef object places


cdef class MapQuery:
    cdef Query query
    cdef readonly GridMap map
    cdef readonly CellSet sources, targets
    cdef bytes forced
    cdef const char* kernel_name
    cdef readonly int64_t work_done

    cdef void report(self, const Workspace* work) noexcept


cdef inline Query new_query(Ends sources, Ends targets, Output output) noexcept nogil:
    return Query(sources, targets, INFINITY, output, NULL, -1, CHEAPEST, False, NULL, 0, NULL)


cdef inline Output field_output(Py_ssize_t item_size) noexcept nogil:
    return MOVES if item_size == 1 else STEPS if item_size == 4 else COSTS


cdef inline place_t start_of(const Query* query) noexcept nogil:
    return query.sources.places[0]


cdef inline place_t goal_of(const Query* query) noexcept nogil:
    return query.targets.places[0]


cdef inline Ends origins_of(const Query* field) noexcept nogil:
    """Return the cells from which a field spreads."""
    return field.sources if field.sources.count else field.targets


cdef inline bint is_among(place_t cell, Ends ends) noexcept nogil:
    cdef Py_ssize_t middle, low = 0, high = ends.count - 1
    while low < high:
        middle = (low + high) >> 1
        if ends.places[middle] < cell:
            low = middle + 1
        else:
            high = middle
    return ends.places[low] == cell
