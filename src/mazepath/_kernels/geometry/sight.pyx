from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.interrupts cimport Poll, new_poll
from mazepath._kernels.grid.grid_map cimport GridMap


def fill_sight(
    GridMap grid_map not None,
    const int64_t[:, :] a not None,
    const int64_t[:, :] b not None,
    uint8_t[::1] out not None,
):
    cdef Poll poll = new_poll()
    cdef Py_ssize_t i
    with nogil:
        for i in range(out.shape[0]):
            out[i] = in_sight(
                &grid_map.grid, Point(a[i, 0], a[i, 1]), Point(b[i, 0], b[i, 1]), &poll
            )
