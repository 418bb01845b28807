"""Find the hub at which the climbs from the two ends meet most cheaply."""

from libc.stdint cimport int32_t

from mazepath._kernels.index.climb cimport Climb
from mazepath._kernels.index.tables cimport Index


cdef struct Meeting:
    double weight  # infinite if there is no route
    int32_t hub
    int32_t visit  # where the second climb reaches the hub, or a label that has it
    Py_ssize_t work


# `to_hubs` has an item for each labelled node, and is all infinite before and after.
cdef Meeting meet(const Index* index, Climb* first, Climb* second, double* to_hubs) noexcept nogil
