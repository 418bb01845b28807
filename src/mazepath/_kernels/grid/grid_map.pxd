from mazepath._kernels.grid.bit_grid cimport Grid, Layers


cdef class GridMap:
    cdef Grid grid
    cdef Layers layers
    cdef Py_buffer passable_view
    cdef readonly object bits, passable, moves, terrain, geometry, prepared
    cdef readonly tuple shape
    cdef list idle_workspaces


# A grid of equal costs. It needs `open` and `layers` before a kernel can read it.
cdef Grid flat_grid(Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t pitch, moves) except *
cdef void clear_layers(Layers* layers) noexcept nogil
