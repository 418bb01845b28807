"""Pack an array of bytes, in either order, into the bits of a grid."""

from cpython.buffer cimport (
    PyBUF_ANY_CONTIGUOUS, PyBUF_ND, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
)
from libc.stdint cimport uint8_t
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.grid.transposed cimport transpose_strip
from mazepath._kernels.vectors.loops cimport vector_loops

cdef enum:
    STRIP_BYTES = 256 + 8  # not a power of two, whose rows would fight over the cache
    STRIP_CELLS = 8 * STRIP_BYTES
    BAND_CELLS = 1 << 20


cdef int pack_in_bands(
    const uint8_t* walls, Py_ssize_t rows, Py_ssize_t cols, uint8_t* bits, Py_ssize_t pitch
) except -1 nogil:
    cdef Poll poll = new_poll()
    cdef Py_ssize_t band, top = 0
    while top < rows:
        band = min(rows - top, 1 + BAND_CELLS // cols)
        vector_loops.pack_rows(walls + top * cols, band, cols, bits + top * pitch, pitch)
        worked(&poll, band * cols >> 4)
        top += band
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
                vector_loops.pack_rows(walls + (left + i) * rows + top, 1, height, strip[i], 0)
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
                pack_in_bands(<uint8_t*>source.buf, rows, cols, corner, pitch)
            else:
                pack_columns(<uint8_t*>source.buf, rows, cols, corner, pitch)
    finally:
        PyBuffer_Release(&source)
        PyBuffer_Release(&target)
