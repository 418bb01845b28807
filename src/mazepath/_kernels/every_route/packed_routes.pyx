"""Hold listed routes at a byte a cell, an eighth of their size, until their cells are wanted."""

cimport cython
from libc.stdint cimport uint8_t

from mazepath._kernels.base.stack cimport Stack, stack_free, stack_init, stack_reserve
from mazepath._kernels.grid.places cimport step
from mazepath._kernels.route cimport take_cells

cdef place_t[8] STEPS = [step(heading) for heading in range(8)]


@cython.final
cdef class PackedRoutes:
    """Routes from one start, end to end. Slice it as an (n, 2) array of their cells."""

    def __init__(self, place_t start, bytes headings not None):
        self.start, self.headings = start, headings

    def __getitem__(self, part):
        if self.cells is None:
            cells = follow(self.start, self.headings, len(self.headings))
            with cython.critical_section(self):
                self.cells = cells if self.cells is None else self.cells
        return self.cells[part]


cdef object follow(place_t start, const uint8_t* headings, Py_ssize_t count):
    cdef Py_ssize_t i
    cdef place_t cell = start
    cdef Stack cells
    stack_init(&cells)
    try:
        stack_reserve(&cells, count)
        for i in range(count):
            cell = start if headings[i] == RESTART else cell + STEPS[headings[i] & 7]
            cells.items[i] = cell
        cells.size = count
        return take_cells(&cells)
    finally:
        stack_free(&cells)
