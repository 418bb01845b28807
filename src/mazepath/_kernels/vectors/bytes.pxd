"""Turn a byte a cell, where 0 is open, into a bit a cell, where 1 is open."""

from libc.stdint cimport uint32_t, uint8_t

from mazepath._kernels.base.intrinsics cimport prefetch, store32, zero_bytes16, zero_bytes32
from mazepath._kernels.base.processor cimport leave_vectors


cdef enum:
    BYTES_AHEAD = 8192


cdef inline void pack_row(const uint8_t* walls, Py_ssize_t cols, uint8_t* bits) noexcept nogil:
    """Write whole groups of 32 bits, for which a padded row always has room."""
    cdef Py_ssize_t i, groups = cols >> 5, rest = cols & 31
    cdef uint32_t last = 0
    for i in range(groups):
        prefetch(<void*>(<size_t>walls + 32 * i + BYTES_AHEAD))
        store32(bits + 4 * i, zero_bytes32(walls + 32 * i))
    if rest == 0:
        return
    if groups:
        last = zero_bytes32(walls + cols - 32) >> (32 - rest)
    elif rest >= 16:
        last = zero_bytes16(walls) | zero_bytes16(walls + rest - 16) << (rest - 16)
    else:
        for i in range(rest):
            last |= <uint32_t>(walls[i] == 0) << i
    store32(bits + 4 * groups, last)


cdef inline void pack_rows(
    const uint8_t* walls, Py_ssize_t rows, Py_ssize_t cols, uint8_t* bits, Py_ssize_t pitch
) noexcept nogil:
    cdef Py_ssize_t row
    for row in range(rows):
        pack_row(walls + row * cols, cols, bits + row * pitch)
    leave_vectors()
