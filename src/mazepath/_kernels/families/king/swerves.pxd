"""Straighten a shortest route whose diagonal steps cost no more than its straight ones.

      . * * .       A swerve leaves a row or column and comes back to it, in as many steps
      * . . *       as it would have taken to go straight on through open cells.
"""

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.grid.bit_grid cimport is_open
from mazepath._kernels.grid.places cimport col_of, place_at, place_t, row_of
from mazepath._kernels.search.workspace cimport Workspace


cdef inline int straighten(Workspace* work, bint along_rows) except -1 nogil:
    cdef place_t* cells = work.route.items
    cdef place_t forward = place_at(0, 1) if along_rows else place_at(1, 0), cell
    # The stretch from `begin` has gone forward by `way` at each step, between these two lines.
    cdef Py_ssize_t begin = 0, way = 0, lowest = 0, highest = 0
    cdef Py_ssize_t end, i, line, last_line, advance
    for end in range(1, work.route.size):
        cell = cells[end - 1]
        if along_rows:
            last_line, line = row_of(cell), row_of(cells[end])
            advance = col_of(cells[end]) - col_of(cell)
        else:
            last_line, line = col_of(cell), col_of(cells[end])
            advance = row_of(cells[end]) - row_of(cell)
        if advance != way or way == 0:
            begin, way, lowest, highest = end - 1, advance, last_line, last_line
        if line != last_line and lowest <= line <= highest:
            i, cell = end - 1, cells[end] - way * forward
            while i > begin and cell != cells[i] and is_open(&work.grid, cell):
                i, cell = i - 1, cell - way * forward
            worked(&work.poll, (end - i) >> 2)
            if cell == cells[i]:
                for i in range(i + 1, end):
                    cells[i] = cells[i - 1] + way * forward
        lowest, highest = min(lowest, line), max(highest, line)
    return 0


cdef inline int remove_swerves(Workspace* work) except -1 nogil:
    straighten(work, True)
    return straighten(work, False)
