"""Turn a byte a cell, where 0 is open, into a bit a cell, where 1 is open."""

from cpython.buffer cimport PyBUF_ND, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint32_t
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.intrinsics cimport store32, zero_bytes16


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
    elif rest >= 16:
        last = zero_bytes16(walls) | zero_bytes16(walls + rest - 16) << (rest - 16)
    else:
        for i in range(rest):
            last |= <uint32_t>(walls[i] == 0) << i
    store32(bits + 4 * groups, last)


def pack(walls, bits, Py_ssize_t top, Py_ssize_t left):
    """Pack a patch of bytes into `bits`, from row `top` and column `left`, a multiple of 32."""
    # Plain buffers, because making two memoryviews takes longer than solving a small maze.
    cdef Py_buffer source, target
    cdef Poll poll = new_poll()
    cdef Py_ssize_t row, cols, pitch
    memset(&source, 0, sizeof(source))
    memset(&target, 0, sizeof(target))
    try:
        PyObject_GetBuffer(walls, &source, PyBUF_ND)
        PyObject_GetBuffer(bits, &target, PyBUF_ND | PyBUF_WRITABLE)
        cols, pitch = source.shape[1], target.shape[1]
        with nogil:
            for row in range(source.shape[0]):
                pack_row(
                    <uint8_t*>source.buf + row * cols,
                    cols,
                    <uint8_t*>target.buf + (top + row) * pitch + (left >> 3),
                )
                worked(&poll, 1 + (cols >> 4))
    finally:
        PyBuffer_Release(&source)
        PyBuffer_Release(&target)
