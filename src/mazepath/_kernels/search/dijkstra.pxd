from libc.stdint cimport uint8_t

from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.bit_grid cimport Grid, bit_of, has_bit, is_open
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.search.query cimport Ends
from mazepath._kernels.search.workspace cimport Workspace


cdef struct Spread:
    bint backward  # find costs to the sources, not from them
    place_t target  # or NOWHERE
    double limit
    # With a target, go on until every route that ties with the best has been found.
    bint all_ties
    double* totals  # by index; only cells that are reached get written
    uint8_t* ways   # likewise, or NULL: the way back towards a source
    Stack* settled  # or NULL: the cells reached, in nearly their order of cost


# Returns a plane of bits, like the grid's, of the open cells that it did not reach.
cdef const uint8_t* dijkstra(Workspace* work, Ends sources, Spread spread) except NULL nogil


cdef inline bint is_reached(const Grid* grid, const uint8_t* unseen, place_t cell) noexcept nogil:
    return is_open(grid, cell) and not has_bit(unseen, bit_of(grid, cell))
