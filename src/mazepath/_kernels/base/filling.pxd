"""Fill memory in a way that Ctrl-C can stop: gigabytes take seconds."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport Poll, worked


cdef inline int fill_bytes(Poll* poll, void* memory, int value, Py_ssize_t size) except -1 nogil:
    cdef Py_ssize_t piece, done = 0
    while done < size:
        piece = min(size - done, 1 << 22)
        memset(<uint8_t*>memory + done, value, piece)
        worked(poll, piece >> 4)
        done += piece
    return 0
