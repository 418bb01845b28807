"""Scratch with a bit or a number for each cell. Only cells that a search reaches get written."""

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport load32, prefer_huge_pages, store32
from mazepath._kernels.grid.bit_grid cimport (
    PADDING_ROWS, Grid, bit_of, flip_bit, padded_size, window_byte
)
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.search.planes cimport Plane, begin_filling, note, plane_memory
from mazepath._kernels.search.workspace cimport Workspace, can_undo, end_filling


cdef enum:
    COPIED_AT_ONCE = 1 << 20
    # Huge pages spare many faults, but a search that touches little of the map pays for whole ones.
    HUGE_PAGES_FROM = 4 << 20
    HUGE_PAGES_UP_TO = 256 << 20


cdef inline uint8_t* fresh_cells(Workspace* work, int which) except NULL nogil:
    """Return one of the two copies of the open bits, with no cell yet crossed off."""
    cdef Plane* plane = &work.planes.fresh[which]
    cdef const Grid* grid = &work.grid
    cdef Py_ssize_t i, row, byte = 0, size = padded_size(grid), margin = PADDING_ROWS * grid.pitch
    if can_undo(work, plane):
        for i in range(plane.log.size):
            for row in range(-1, 2):
                byte = window_byte(bit_of(grid, plane.log.items[i])) + row * grid.pitch
                store32(plane.data + margin + byte, load32(grid.open + byte))
        plane.log.size = 0
        return plane.data + margin
    begin_filling(plane, size, 1 + (size >> 8))
    while byte < size:
        memcpy(plane.data + byte, grid.open - margin + byte, min(size - byte, COPIED_AT_ONCE))
        worked(&work.poll, min(size, COPIED_AT_ONCE) >> 6)
        byte += COPIED_AT_ONCE
    end_filling(work, plane)
    return plane.data + margin


cdef inline uint8_t* still_fresh(const Workspace* work, int which) noexcept nogil:
    """Return that copy as it now stands."""
    return work.planes.fresh[which].data + PADDING_ROWS * work.grid.pitch


cdef inline void cross_off(Workspace* work, int which, place_t cell) noexcept nogil:
    """Clear a cell that is set in that copy, and leave the window round it free to change."""
    note(&work.planes.fresh[which].log, cell)
    flip_bit(still_fresh(work, which), bit_of(&work.grid, cell))


cdef inline void* cell_memory(const Workspace* work, Plane* plane, int item_size) except NULL nogil:
    cdef Py_ssize_t size = work.grid.rows * work.grid.cols * item_size
    if size > plane.size and HUGE_PAGES_FROM <= size <= HUGE_PAGES_UP_TO:
        prefer_huge_pages(plane_memory(plane, size), size)
    return plane_memory(plane, size)


cdef inline double* cell_totals(Workspace* work) except NULL nogil:
    return <double*>cell_memory(work, &work.planes.totals, sizeof(double))


cdef inline int32_t* cell_steps(Workspace* work) except NULL nogil:
    return <int32_t*>cell_memory(work, &work.planes.totals, sizeof(int32_t))


cdef inline uint8_t* cell_ways(Workspace* work) except NULL nogil:
    return <uint8_t*>cell_memory(work, &work.planes.ways, 1)
