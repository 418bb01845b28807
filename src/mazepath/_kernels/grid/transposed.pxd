"""The grid's columns as rows of bits, padded as in bit_grid.pxd, so that they can be scanned."""

from libc.stdint cimport uint64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.base.intrinsics cimport load64, publish, published
from mazepath._kernels.base.memory cimport resized
from mazepath._kernels.grid.bit_grid cimport PADDING_ROWS, Grid
from mazepath._kernels.grid.tiles cimport transpose_words


cdef inline Py_ssize_t transposed_pitch(const Grid* grid) noexcept nogil:
    return 8 * (grid.rows // 64 + 1)


cdef inline void transpose_strip(
    const uint8_t* rows, Py_ssize_t pitch, Py_ssize_t height, Py_ssize_t count, uint8_t* columns,
    Py_ssize_t column_pitch,
) noexcept nogil:
    """Write the first `count` columns of up to 64 rows as one word in each of `count` rows."""
    cdef uint64_t[64] words
    cdef Py_ssize_t left, i
    for left in range(0, count, 64):
        memset(words + height, 0, (64 - height) * sizeof(uint64_t))
        for i in range(height):
            words[i] = load64(rows + i * pitch + (left >> 3))
        transpose_words(words)
        for i in range(min(64, count - left)):
            memcpy(columns + (left + i) * column_pitch, &words[i], sizeof(uint64_t))


cdef inline int transpose(const Grid* grid, uint8_t* columns, Poll* poll) except -1 nogil:
    cdef Py_ssize_t top, pitch = transposed_pitch(grid)
    fill_bytes(poll, columns, 0, (grid.cols + 2 * PADDING_ROWS) * pitch)
    for top in range(0, grid.rows, 64):
        transpose_strip(
            grid.open + top * grid.pitch, grid.pitch, min(64, grid.rows - top), grid.cols,
            columns + PADDING_ROWS * pitch + (top >> 3), pitch,
        )
        worked(poll, grid.cols >> 2)
    return 0


cdef inline const uint8_t* transposed_bits(const Grid* grid, Poll* poll) except NULL nogil:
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
