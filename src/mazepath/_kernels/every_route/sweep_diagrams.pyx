"""Pick routes out of the kept layers of a sweep, in which each path of arcs is one route."""

from libc.stdint cimport int32_t, uint8_t, uint64_t

from mazepath._kernels.base.big_counts cimport is_less, subtract_limbs
from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked

import numpy as np

cdef enum:
    SOURCE, TARGET, LAYER, CHOICE


def follow_ranks(
    const int32_t[::1] targets not None,
    const uint64_t[:, ::1] completions not None,
    uint64_t[:, ::1] ranks not None,
    Py_ssize_t[::1] arcs not None,
):
    """Move each of `arcs` on from its state's first arc, to the one that holds its rank's route."""
    cdef Poll poll = new_poll()
    cdef Py_ssize_t i, limb, limbs = completions.shape[1]
    cdef uint64_t high
    with nogil:
        for i in range(arcs.shape[0]):
            worked(&poll, ranks.shape[1])
            while True:
                high = 0
                for limb in range(limbs, ranks.shape[1]):
                    high |= ranks[i, limb]
                if not high and is_less(&ranks[i, 0], &completions[targets[arcs[i]], 0], limbs):
                    break
                subtract_limbs(&ranks[i, 0], &completions[targets[arcs[i]], 0], limbs)
                arcs[i] += 1


def restrict(const int32_t[:, ::1] arcs not None, Py_ssize_t states, int layer, int edge_bit):
    """Return the arcs of the routes that take this edge, with their states numbered afresh.

    Rows are (source, target, layer, choice), in order of layer. Routes begin at state 0.
    """
    cdef uint8_t[::1] on_a_route = np.zeros(states, np.uint8)
    cdef uint8_t[::1] kept = np.empty(arcs.shape[0], np.uint8)
    cdef int32_t[::1] numbers = np.zeros(states, np.int32)  # plus one
    cdef Py_ssize_t i, size = 0, last = arcs.shape[0] - 1
    cdef int32_t count = 1
    cdef Poll poll = new_poll()
    on_a_route[arcs[last, TARGET]] = True
    numbers[0] = 1
    with nogil:
        for i in range(last, -1, -1):
            worked(&poll, 1)
            kept[i] = on_a_route[arcs[i, TARGET]] and (
                arcs[i, LAYER] != layer or arcs[i, CHOICE] & edge_bit != 0
            )
            on_a_route[arcs[i, SOURCE]] |= kept[i]
        for i in range(last + 1):
            worked(&poll, 1)
            kept[i] &= numbers[arcs[i, SOURCE]] != 0
            size += kept[i]
            if kept[i] and not numbers[arcs[i, TARGET]]:
                count = numbers[arcs[i, TARGET]] = count + 1
    cdef int32_t[:, ::1] result = np.empty((size, 4), np.int32)
    with nogil:
        for i in range(last, -1, -1):
            worked(&poll, 1)
            if kept[i]:
                size -= 1
                result[size, SOURCE] = numbers[arcs[i, SOURCE]] - 1
                result[size, TARGET] = numbers[arcs[i, TARGET]] - 1
                result[size, LAYER], result[size, CHOICE] = arcs[i, LAYER], arcs[i, CHOICE]
    return result.base
