"""The grid's columns as rows of bits, padded as in bit_grid.pxd, so that they can be scanned."""

from libc.stdint cimport uint8_t

from mazepath._kernels.base.interrupts cimport Poll
from mazepath._kernels.grid.bit_grid cimport Grid


cdef const uint8_t* transposed_bits(const Grid* grid, Poll* poll) except NULL nogil


cdef inline Py_ssize_t transposed_pitch(const Grid* grid) noexcept nogil:
    return 8 * (grid.rows // 64 + 1)
