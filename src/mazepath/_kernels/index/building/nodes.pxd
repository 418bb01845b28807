"""Find the nodes: the cells beside a corner, round which a route may have to bend.

On terrain a route may bend anywhere, so every open cell is a node.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.grid.bit_grid cimport (
    ALWAYS, NO_SQUEEZE, PADDING_ROWS, Grid, has_terrain, padded_size
)
from mazepath._kernels.grid.places cimport place_at, place_t
from mazepath._kernels.grid.tiles cimport count_bits
from mazepath._kernels.index.ledger cimport Ledger, fitted, past_limit, set_zeros
from mazepath._kernels.index.lines cimport column_spot_of
from mazepath._kernels.index.tables cimport Index, Tables


cdef inline uint64_t beside(const uint64_t* word, int side) noexcept nogil:
    """Return, for each cell of a word, its neighbour to the west (0) or the east (1)."""
    return word[0] >> 1 | word[1] << 63 if side else word[0] << 1 | (word - 1)[0] >> 63


cdef inline uint64_t nodes_in(const Grid* grid, const uint64_t* word) noexcept nogil:
    cdef uint64_t upright, across, diagonal, bends = 0
    cdef const uint64_t* next_row
    cdef int corner
    if has_terrain(grid):
        return word[0]
    for corner in range(4):
        next_row = word + (grid.pitch >> 3 if corner & 2 else -(grid.pitch >> 3))
        upright, across = next_row[0], beside(word, corner & 1)
        diagonal = beside(next_row, corner & 1)
        if grid.diagonal == ALWAYS:
            bends |= diagonal & ~(upright & across)
        elif grid.diagonal == NO_SQUEEZE:
            bends |= diagonal & (upright ^ across)
        else:
            bends |= upright & across & ~diagonal
    return word[0] & bends


cdef inline int mark_nodes(const Grid* grid, Index* index, Ledger* ledger) except -1 nogil:
    cdef Tables* tables = &index.tables
    cdef Py_ssize_t word, words = padded_size(grid) >> 3, padding = PADDING_ROWS * grid.pitch >> 3
    cdef const uint64_t* floor = <const uint64_t*>grid.open - padding
    set_zeros(ledger, &tables.node_bits, words * sizeof(uint64_t))
    tables.row_stops = <uint64_t*>fitted(ledger, NULL, words * sizeof(uint64_t))
    tables.nodes_before = <uint32_t*>fitted(ledger, NULL, words * sizeof(uint32_t))
    for word in range(words):
        if floor[word]:
            tables.node_bits[word] = nodes_in(grid, floor + word)
        tables.row_stops[word] = tables.node_bits[word] | ~floor[word]
        tables.nodes_before[word] = index.nodes
        index.nodes += count_bits(tables.node_bits[word])
        worked(&ledger.poll, 2)
    return past_limit() if index.nodes >> 30 else 0


cdef inline int list_nodes(const Grid* grid, Index* index, Ledger* ledger) except -1 nogil:
    """Fill `places`, in reading order, and `column_stops`."""
    cdef Tables* tables = &index.tables
    cdef Py_ssize_t row, col, count = 0, word = PADDING_ROWS * grid.pitch >> 3
    cdef Py_ssize_t size = 8 * (column_spot_of(grid, place_at(0, grid.cols)) // 64 + 1)
    cdef uint64_t cells
    cdef int64_t spot
    tables.places = <place_t*>fitted(ledger, NULL, index.nodes * sizeof(place_t))
    tables.column_stops = <uint64_t*>fitted(ledger, NULL, size)
    fill_bytes(&ledger.poll, tables.column_stops, 0xFF, size)
    for row in range(grid.rows):
        for col in range(0, grid.cols + 1, 64):
            cells = tables.node_bits[word]
            while cells:
                tables.places[count] = place_at(row, col + lowest_bit(cells))
                count += 1
                cells &= cells - 1
            cells = ~tables.row_stops[word]
            while cells:
                spot = column_spot_of(grid, place_at(row, col + lowest_bit(cells)))
                tables.column_stops[spot >> 6] ^= <uint64_t>1 << (spot & 63)
                cells &= cells - 1
            word += 1
            worked(&ledger.poll, 32)
    return 0
