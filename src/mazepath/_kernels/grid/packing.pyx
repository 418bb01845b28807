"""Turn a byte a cell, where 0 is open, into a bit a cell, where 1 is open."""

from cpython.buffer cimport (
    PyBUF_ANY_CONTIGUOUS, PyBUF_ND, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
)
from libc.stdint cimport uint32_t
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.intrinsics cimport store32, zero_bytes16
from mazepath._kernels.grid.transposed cimport transpose_strip

cdef enum:
    STRIP_BYTES = 256 + 8  # not a power of two, whose rows would fight over the cache
    STRIP_CELLS = 8 * STRIP_BYTES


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


cdef int pack_rows(
    const uint8_t* walls, Py_ssize_t rows, Py_ssize_t cols, uint8_t* bits, Py_ssize_t pitch
) except -1 nogil:
    cdef Poll poll = new_poll()
    cdef Py_ssize_t row
    for row in range(rows):
        pack_row(walls + row * cols, cols, bits + row * pitch)
        worked(&poll, 1 + (cols >> 4))
    return 0


cdef int pack_columns(
    const uint8_t* walls, Py_ssize_t rows, Py_ssize_t cols, uint8_t* bits, Py_ssize_t pitch
) except -1 nogil:
    """Pack each column as if it were a row, and transpose the bits."""
    cdef Poll poll = new_poll()
    cdef uint8_t[64][STRIP_BYTES] strip
    cdef Py_ssize_t piece, top, left, i, height, width
    memset(strip, 0, sizeof(strip))
    for piece in range((rows + STRIP_CELLS - 1) // STRIP_CELLS):
        top = piece * STRIP_CELLS
        height = min(STRIP_CELLS, rows - top)
        for left in range(0, cols, 64):
            width = min(64, cols - left)
            for i in range(width):
                pack_row(walls + (left + i) * rows + top, height, strip[i])
            transpose_strip(
                strip[0], STRIP_BYTES, width, height, bits + top * pitch + (left >> 3), pitch
            )
            worked(&poll, 4 * height)
    return 0


def pack(walls, bits, Py_ssize_t top, Py_ssize_t left):
    """Pack a rectangle of bytes into `bits`, from row `top` and column `left`, a multiple of 64.

    `walls` is in C or Fortran order.
    """
    # Plain buffers, because making two memoryviews takes longer than solving a small maze.
    cdef Py_buffer source, target
    cdef Py_ssize_t rows, cols, pitch
    cdef uint8_t* corner
    memset(&source, 0, sizeof(source))
    memset(&target, 0, sizeof(target))
    try:
        PyObject_GetBuffer(walls, &source, PyBUF_ANY_CONTIGUOUS)
        PyObject_GetBuffer(bits, &target, PyBUF_ND | PyBUF_WRITABLE)
        rows, cols, pitch = source.shape[0], source.shape[1], target.shape[1]
        corner = <uint8_t*>target.buf + top * pitch + (left >> 3)
        with nogil:
            if rows == 1 or cols == 1 or source.strides[1] == 1:
                pack_rows(<uint8_t*>source.buf, rows, cols, corner, pitch)
            else:
                pack_columns(<uint8_t*>source.buf, rows, cols, corner, pitch)
    finally:
        PyBuffer_Release(&source)
        PyBuffer_Release(&target)
