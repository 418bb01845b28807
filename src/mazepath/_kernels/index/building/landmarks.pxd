"""Lower bounds between labelled nodes, from their weights to a few far-flung landmarks.

On open ground an end sees dozens of nodes, most of which lead away from the other end. The bounds
spare a query their labels. A node's `ranges` to the landmarks are in whole `range_unit`s, rounded
down, so that they fill one cache line and compilers handle eight at a time.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int16_t, int32_t

from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.index.ledger cimport Ledger, discard, fitted, set_zeros
from mazepath._kernels.index.tables cimport LANDMARKS, LONGEST_RANGE, Arc, Index, Tables


cdef enum:
    SHORT_LABEL = 24  # labels that are shorter on average are as quick to read as to rule out


cdef inline int weigh_from(
    const Index* index, int32_t start, double* weights, Poll* poll
) except -1 nogil:
    """Find the weight to every labelled node: once up the hierarchy, and once down."""
    cdef const Tables* tables = &index.tables
    cdef Py_ssize_t node, number
    cdef Arc arc
    for node in range(index.labelled):
        weights[node] = INFINITY
    weights[start] = 0
    for node in range(start, -1, -1):
        if weights[node] < INFINITY:
            for number in range(tables.first_arc[node], tables.first_arc[node + 1]):
                arc = tables.arcs[number]
                weights[arc.node] = min(weights[arc.node], weights[node] + arc.weight)
    for node in range(index.labelled):
        for number in range(tables.first_arc[node], tables.first_arc[node + 1]):
            arc = tables.arcs[number]
            weights[node] = min(weights[node], weights[arc.node] + arc.weight)
    return worked(poll, tables.first_arc[index.labelled])


cdef inline int32_t furthest(const double* weights, Py_ssize_t count) noexcept nogil:
    cdef int32_t node, found = 0
    for node in range(count):
        if weights[found] < weights[node] < INFINITY:
            found = node
    return found


cdef inline int spread_landmarks(Index* index, Ledger* ledger, double* weights) except -1 nogil:
    """Put each as far as may be from the others, in the region of the top node.

    Nodes elsewhere keep ranges of 0, which rule nothing out.
    """
    cdef Py_ssize_t landmark, node, count = index.labelled
    cdef double* nearest = weights + count
    set_zeros(ledger, &index.tables.ranges, count * LANDMARKS * sizeof(int16_t))
    set_zeros(ledger, &index.tables.range_unit, sizeof(double))
    weigh_from(index, 0, nearest, &ledger.poll)
    # No two nodes are further apart than twice the furthest from the top one.
    cdef double unit = 2 * nearest[furthest(nearest, count)] / LONGEST_RANGE
    index.tables.range_unit[0] = unit = unit if unit > 0 else 1
    for landmark in range(LANDMARKS):
        weigh_from(index, furthest(nearest, count), weights, &ledger.poll)
        for node in range(count):
            if weights[node] < INFINITY:
                index.tables.ranges[node * LANDMARKS + landmark] = <int16_t>(weights[node] / unit)
                nearest[node] = min(nearest[node], weights[node]) if landmark else weights[node]
    return 0


cdef inline int add_landmarks(Index* index, Ledger* ledger) except -1 nogil:
    """Add them, unless they would not pay or do not fit."""
    cdef Py_ssize_t scratch_size = 2 * index.labelled * sizeof(double)
    cdef Py_ssize_t size = index.labelled * LANDMARKS * sizeof(int16_t) + sizeof(double)
    if index.tables.first_hub[index.labelled] <= SHORT_LABEL * index.labelled:
        return 0
    if ledger.held + size + scratch_size > ledger.limit:
        return 0
    cdef double* weights = <double*>fitted(ledger, NULL, scratch_size)
    try:
        return spread_landmarks(index, ledger, weights)
    finally:
        discard(ledger, weights)
