"""Turn a byte a cell, where 0 is open, into a bit a cell, where 1 is open."""

from libc.stdint cimport uint32_t

from mazepath._kernels.intrinsics cimport store32, zero_bytes16
from mazepath._kernels.poll cimport Poll, new_poll, worked


cdef inline uint32_t zero_bytes32(const uint8_t* walls) noexcept nogil:
    return zero_bytes16(walls) | zero_bytes16(walls + 16) << 16


cdef void pack_row(const uint8_t* walls, Py_ssize_t cols, uint8_t* bits) noexcept nogil:
    """Write whole groups of 32 bits, for which a padded row always has room."""
    cdef Py_ssize_t i, groups = cols >> 5, rest = cols & 31
    cdef uint32_t last = 0
    for i in range(groups):
        store32(bits + 4 * i, zero_bytes32(walls + 32 * i))
    if rest == 0:
        return
    if groups:
        last = zero_bytes32(walls + cols - 32) >> (32 - rest)
    else:
        for i in range(rest):
            last |= <uint32_t>(walls[i] == 0) << i
    store32(bits + 4 * groups, last)


def pack(
    const uint8_t[:, ::1] walls not None,
    uint8_t[:, ::1] bits not None,
    Py_ssize_t top,
    Py_ssize_t left,
):
    """Pack a block into `bits` from row `top` and column `left`, a multiple of 32."""
    cdef Poll poll = new_poll()
    cdef Py_ssize_t row, cols = walls.shape[1]
    with nogil:
        for row in range(walls.shape[0]):
            pack_row(&walls[row, 0], cols, &bits[top + row, left >> 3])
            worked(&poll, 1 + (cols >> 4))
