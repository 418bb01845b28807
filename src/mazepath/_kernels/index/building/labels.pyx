"""Label nodes from the top of the hierarchy down (Abraham and others, 2012).

A node's label is those of the nodes above it, merged, less the hubs that another hub leads to
as cheaply.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t

from mazepath._kernels.base.interrupts cimport Poll, work_done, worked
from mazepath._kernels.index.building.landmarks cimport add_landmarks
from mazepath._kernels.index.ledger cimport Ledger, discard, fitted, set_zeros
from mazepath._kernels.index.map_index cimport MapIndex
from mazepath._kernels.index.tables cimport Arc, Index, Tables


# With a share of the room that landmarks take.
cdef Py_ssize_t BYTES_A_HUB = sizeof(int32_t) + sizeof(double) + sizeof(uint32_t) + 3
cdef Py_ssize_t BYTES_A_NODE = 2 * sizeof(int32_t) + sizeof(double) + 2 * sizeof(uint32_t)


@cython.final
@cython.no_gc
cdef class Labelling:
    """Makes labels of up to `most_hubs` hubs in all, or as many as the ledger allows."""

    cdef MapIndex owner
    cdef Index* index
    cdef Tables* tables
    cdef Ledger* ledger
    cdef Py_ssize_t most_hubs, most_nodes
    # The label in the making: its hubs, and by hub their weights and arcs.
    cdef int32_t* hubs
    cdef int32_t* spare
    cdef Py_ssize_t count
    cdef double* weights
    cdef uint32_t* arcs

    def __init__(self, MapIndex owner not None, Py_ssize_t most_hubs):
        cdef Ledger* ledger = &owner.ledger
        cdef Py_ssize_t room = max(0, ledger.limit - ledger.held - 4)
        self.owner, self.ledger = owner, ledger
        self.index, self.tables = &owner.index, &owner.index.tables
        self.most_nodes = min(owner.index.nodes, most_hubs, room // (4 * BYTES_A_NODE))
        room -= self.most_nodes * BYTES_A_NODE
        most_hubs = min(most_hubs, self.most_nodes * (self.most_nodes + 1) // 2)
        self.most_hubs = min(most_hubs, room // BYTES_A_HUB)
        with nogil:
            set_zeros(ledger, &self.tables.first_hub, (self.most_nodes + 1) * sizeof(uint32_t))
            self.hubs = <int32_t*>fitted(ledger, NULL, self.most_nodes * sizeof(int32_t))
            self.spare = <int32_t*>fitted(ledger, NULL, self.most_nodes * sizeof(int32_t))
            self.weights = <double*>fitted(ledger, NULL, self.most_nodes * sizeof(double))
            self.arcs = <uint32_t*>fitted(ledger, NULL, self.most_nodes * sizeof(uint32_t))
            self.fit_tables(self.most_hubs)

    def __dealloc__(self):
        if self.ledger != NULL:
            discard(self.ledger, self.hubs)
            discard(self.ledger, self.spare)
            discard(self.ledger, self.weights)
            discard(self.ledger, self.arcs)

    def run(self):
        cdef Tables* tables = self.tables
        cdef const Poll* poll = &self.ledger.poll
        with nogil:
            while self.index.labelled < self.most_nodes and work_done(poll) < self.ledger.most_work:
                self.merge_above(self.index.labelled)
                if tables.first_hub[self.index.labelled] + self.count >= self.most_hubs:
                    break
                self.keep_label(self.index.labelled)
                self.index.labelled += 1
            self.fit_tables(tables.first_hub[self.index.labelled])
            tables.first_hub = <uint32_t*>fitted(
                self.ledger, tables.first_hub, (self.index.labelled + 1) * sizeof(uint32_t)
            )

    cdef int fit_tables(self, Py_ssize_t hubs) except -1 nogil:
        cdef Tables* tables = self.tables
        tables.hubs = <int32_t*>fitted(self.ledger, tables.hubs, hubs * sizeof(int32_t))
        tables.hub_weights = <double*>fitted(self.ledger, tables.hub_weights, hubs * sizeof(double))
        tables.hub_arcs = <uint32_t*>fitted(self.ledger, tables.hub_arcs, hubs * sizeof(uint32_t))
        return 0

    cdef int merge_above(self, int32_t node) except -1 nogil:
        cdef const Tables* tables = self.tables
        cdef Py_ssize_t number, entry, known
        cdef double weight
        cdef int32_t hub
        cdef Arc arc
        self.count = 0
        for number in range(tables.first_arc[node], tables.first_arc[node + 1]):
            arc, known = tables.arcs[number], self.count
            if self.weights[arc.node] <= arc.weight:
                continue
            for entry in range(tables.first_hub[arc.node], tables.first_hub[arc.node + 1]):
                hub, weight = tables.hubs[entry], arc.weight + tables.hub_weights[entry]
                if weight < self.weights[hub]:
                    if self.weights[hub] == INFINITY:
                        self.spare[self.count - known] = hub
                        self.count += 1
                    self.weights[hub], self.arcs[hub] = weight, number
            merge_into(self.hubs, known, self.spare, self.count - known)
            worked(&self.ledger.poll, 1 + self.count)
        return 0

    cdef int keep_label(self, int32_t node) except -1 nogil:
        cdef Tables* tables = self.tables
        cdef Py_ssize_t i, entry = tables.first_hub[node]
        cdef int32_t hub
        for i in range(self.count):
            hub = self.hubs[i]
            if not self.is_bypassed(hub):
                tables.hubs[entry], tables.hub_weights[entry] = hub, self.weights[hub]
                tables.hub_arcs[entry] = self.arcs[hub]
                entry += 1
        tables.hubs[entry], tables.hub_weights[entry], tables.hub_arcs[entry] = node, 0, 0
        tables.first_hub[node + 1] = entry + 1
        for i in range(self.count):
            self.weights[self.hubs[i]] = INFINITY
        self.weights[node] = INFINITY
        return worked(&self.ledger.poll, 1 + self.count * self.count // 8)

    cdef inline bint is_bypassed(self, int32_t hub) noexcept nogil:
        cdef const Tables* tables = self.tables
        cdef Py_ssize_t entry, first = tables.first_hub[hub], last = tables.first_hub[hub + 1] - 1
        # The last entry is the hub itself, and those just before it are the likeliest.
        for entry in range(last - 1, first - 1, -1):
            if self.weights[tables.hubs[entry]] + tables.hub_weights[entry] <= self.weights[hub]:
                return True
        return False


cdef inline void merge_into(
    int32_t* hubs, Py_ssize_t count, const int32_t* others, Py_ssize_t other_count
) noexcept nogil:
    """Merge two lists in rising order into the first, which has room for both."""
    while other_count:
        if count and hubs[count - 1] > others[other_count - 1]:
            hubs[count + other_count - 1] = hubs[count - 1]
            count -= 1
        else:
            hubs[count + other_count - 1] = others[other_count - 1]
            other_count -= 1


def place_landmarks(MapIndex owner not None):
    with nogil:
        add_landmarks(&owner.index, &owner.ledger)
