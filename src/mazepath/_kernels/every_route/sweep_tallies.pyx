"""Carry a value along the arcs from one layer of a sweep to the next."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from mazepath._kernels.base.big_counts cimport add_limbs
from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked


def carry_counts(
    const int32_t[::1] sources not None,
    const int32_t[::1] targets not None,
    const uint64_t[:, ::1] before not None,
    uint64_t[:, ::1] after not None,
):
    """Add each source's count to its target's."""
    cdef Poll poll = new_poll()
    cdef Py_ssize_t arc, limbs = before.shape[1]
    with nogil:
        for arc in range(sources.shape[0]):
            worked(&poll, limbs)
            add_limbs(&after[targets[arc], 0], &before[sources[arc], 0], limbs)


def carry_longest(
    const int32_t[::1] sources not None,
    const int32_t[::1] targets not None,
    const uint8_t[::1] choices not None,
    const int64_t[::1] steps not None,
    const int64_t[::1] before not None,
    int64_t[::1] after not None,
):
    """Raise each target's length to its source's plus the steps of the edges chosen."""
    cdef Poll poll = new_poll()
    cdef Py_ssize_t arc
    with nogil:
        for arc in range(sources.shape[0]):
            worked(&poll, 1)
            after[targets[arc]] = max(
                after[targets[arc]], before[sources[arc]] + steps[choices[arc]]
            )


def carry_histograms(
    const int32_t[::1] sources not None,
    const int64_t[::1] begins not None,
    const int64_t[::1] destinations not None,
    Py_ssize_t spacing,
    const uint64_t[:, ::1] before not None,
    uint64_t[:, ::1] after not None,
):
    """Add each source's run of counts, `spacing` apart, from its arc's destination on."""
    cdef Poll poll = new_poll()
    cdef Py_ssize_t arc, i, begin, size, limbs = before.shape[1]
    with nogil:
        for arc in range(sources.shape[0]):
            begin = begins[sources[arc]]
            size = begins[sources[arc] + 1] - begin
            worked(&poll, size * limbs)
            for i in range(size):
                add_limbs(&after[destinations[arc] + i * spacing, 0], &before[begin + i, 0], limbs)
