"""Scratch for floods on tiles (see grid/tiles.pxd): rows of pitch + 1, between rows of walls."""

from libc.stdint cimport uint64_t

from mazepath._kernels.base.queue cimport Queue
from mazepath._kernels.search.planes cimport Plane
from mazepath._kernels.search.workspace cimport Workspace


cdef struct Tile:
    uint64_t fresh     # open, and not yet reached
    uint64_t marks[3]  # each kernel's own; they start empty

cdef struct Board:
    Tile* tiles
    Py_ssize_t width

cdef struct TileMarks:
    Board board
    Plane plane
    Queue queues[2]


# To change a tile, or the marks of the eight round it, note in the plane's log an item whose
# low 32 bits are its number.
cdef TileMarks* reset_tile_marks(Workspace* work) except NULL nogil


cdef inline Py_ssize_t tile_of(Board board, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (row >> 3) * board.width + (col >> 3)


cdef inline uint64_t tile_bit(Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return <uint64_t>1 << (8 * (row & 7) + (col & 7))
