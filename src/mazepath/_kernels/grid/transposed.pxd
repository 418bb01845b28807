"""The grid's columns as rows of bits, padded as in bit_grid.pxd, so that they can be scanned."""

from libc.stdint cimport uint8_t

from mazepath._kernels.base.interrupts cimport Poll
from mazepath._kernels.grid.bit_grid cimport Grid


# Writes the first `count` columns of up to 64 rows of bits as one word in each of `count` rows.
cdef void transpose_strip(
    const uint8_t* rows, Py_ssize_t pitch, Py_ssize_t height, Py_ssize_t count,
    uint8_t* columns, Py_ssize_t column_pitch,
) noexcept nogil
cdef const uint8_t* transposed_bits(const Grid* grid, Poll* poll) except NULL nogil


cdef inline Py_ssize_t transposed_pitch(const Grid* grid) noexcept nogil:
    return 8 * (grid.rows // 64 + 1)
