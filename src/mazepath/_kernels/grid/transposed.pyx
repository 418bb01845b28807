from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport publish, published
from mazepath._kernels.base.memory cimport resized
from mazepath._kernels.grid.bit_grid cimport PADDING_ROWS
from mazepath._kernels.grid.tiles cimport read_eight_tiles, transposed


cdef int transpose(const Grid* grid, uint8_t* columns, Poll* poll) except -1 nogil:
    cdef Py_ssize_t tile_row, word, col, pitch = transposed_pitch(grid)
    cdef uint64_t[8] tiles
    cdef uint8_t* first
    cdef int i
    fill_bytes(poll, columns, 0, (grid.cols + 2 * PADDING_ROWS) * pitch)
    for word in range(grid.pitch >> 3):
        first = columns + (PADDING_ROWS + 64 * word) * pitch
        for tile_row in range((grid.rows + 7) >> 3):
            read_eight_tiles(grid, tile_row, word, tiles)
            for i in range(8):
                tiles[i] = transposed(tiles[i])
            for col in range(min(64, grid.cols - 64 * word)):
                first[col * pitch + tile_row] = (<uint8_t*>tiles)[col]
            worked(poll, 16)
    return 0


cdef const uint8_t* transposed_bits(const Grid* grid, Poll* poll) except NULL nogil:
    cdef size_t* layer = &grid.layers.transposed
    cdef Py_ssize_t pitch = transposed_pitch(grid)
    cdef uint8_t* draft
    if not published(layer):
        draft = <uint8_t*>resized(NULL, grid.cols + 2 * PADDING_ROWS, pitch)
        try:
            transpose(grid, draft, poll)
            if publish(layer, <size_t>draft):
                draft = NULL
        finally:
            free(draft)
    return <uint8_t*>published(layer) + PADDING_ROWS * pitch
