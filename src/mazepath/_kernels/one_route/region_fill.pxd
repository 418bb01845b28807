"""All that a cell can reach, in no order of distance, and so a word of a row at a time."""

from libc.stdint cimport int64_t, uint64_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport highest_bit, load64, lowest_bit
from mazepath._kernels.base.queue cimport (
    Queue, queue_clear, queue_pop, queue_push_if, queue_reserve
)
from mazepath._kernels.grid.bit_grid cimport ALWAYS
from mazepath._kernels.grid.nearest cimport Region
from mazepath._kernels.grid.places cimport col_of, place_at, place_t, row_of
from mazepath._kernels.grid.tiles cimport slide_east
from mazepath._kernels.search.cell_values cimport fresh_cells, still_fresh
from mazepath._kernels.search.planes cimport note
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    MOST_QUEUED = 2 * 8  # two items for each of the words round one

cdef inline uint64_t whole_runs(uint64_t cells, uint64_t free) noexcept nogil:
    """Spread the cells both ways through `free`: up by a carry, and down in doubling strides."""
    cdef int i
    cells = slide_east(cells, free)
    for i in range(6):
        cells |= free & cells >> (1 << i)
        free &= free >> (1 << i)
    return cells


cdef inline void claim(
    Workspace* work, Py_ssize_t row, Py_ssize_t col, uint64_t cells
) noexcept nogil:
    """Cross off the runs that hold these cells, and queue their word's place and then them."""
    cdef uint8_t* word = still_fresh(work, 0) + row * work.grid.pitch + (col >> 3)
    cdef uint64_t free = load64(word)
    if cells & free:
        cells = whole_runs(cells & free, free)
        free ^= cells
        memcpy(word, &free, sizeof(free))
        # The windows round these two cells cover the word.
        note(&work.planes.fresh[0].log, place_at(row, col + 1))
        note(&work.planes.fresh[0].log, place_at(row, col + 33))
        queue_push_if(&work.queues[0], place_at(row, col), True)
        queue_push_if(&work.queues[0], cells, True)


cdef inline int fill_region(
    Workspace* work, place_t start, int64_t budget, Region* region
) except -1 nogil:
    """Return whether `budget`, in words, was enough to fill the whole region."""
    cdef uint8_t* fresh = fresh_cells(work, 0)
    cdef Queue* queue = &work.queues[0]
    cdef Py_ssize_t down, row = row_of(start), col = col_of(start)
    cdef bint squeezes = work.grid.diagonal == ALWAYS  # other diagonals join nothing new
    cdef uint64_t cells, beside
    cdef place_t word
    region[0] = Region(fresh, True, row, row, col, col)
    queue_clear(queue)
    queue_reserve(queue, MOST_QUEUED + 1)
    claim(work, row, col & -64, <uint64_t>1 << (col & 63))
    while queue.size and budget:
        word = queue_pop(queue)
        cells, row, col = queue_pop(queue), row_of(word), col_of(word)
        budget -= 1
        worked(&work.poll, 1)
        region.top, region.bottom = min(region.top, row), max(region.bottom, row)
        region.left = min(region.left, col + lowest_bit(cells))
        region.right = max(region.right, col + highest_bit(cells))
        queue_reserve(queue, MOST_QUEUED + 1)
        beside = cells | cells << 1 | cells >> 1 if squeezes else cells
        claim(work, row - 1, col, beside)
        claim(work, row + 1, col, beside)
        for down in range(-squeezes, 1 + squeezes):
            if cells & 1:  # a run at either end of the word goes on in the next
                claim(work, row + down, col - 64, cells << 63)
            if cells >> 63:
                claim(work, row + down, col + 64, 1)
    return queue.size == 0
