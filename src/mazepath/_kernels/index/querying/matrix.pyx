"""The costs from many sources to many targets, joining each end to the graph only once.

Each target leaves its weight in a bucket at each of its hubs, and each source reads the buckets
of its own (Knopp and others, 2007).
"""

cimport cython
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.math cimport INFINITY, NAN
from libc.stdint cimport int32_t, int64_t, uint32_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.grid.bit_grid cimport Grid, has_terrain
from mazepath._kernels.grid.grid_map cimport GridMap
from mazepath._kernels.grid.places cimport place_at, place_t
from mazepath._kernels.index.ledger cimport Ledger, discard, fitted, grown, set_zeros
from mazepath._kernels.index.lines cimport sees
from mazepath._kernels.index.querying.climb cimport Climb, Visit, climb_from
from mazepath._kernels.index.tables cimport Index, Tables, index_on
from mazepath._kernels.index.weights cimport cost_of, is_doubtful, line_weight
from mazepath._kernels.search.workspace cimport Workspace, WorkspaceOwner, new_workspace

cdef enum:
    MOST_DEPOSITS = 1 << 19  # more targets than fill the buckets so far take another round

cdef struct Deposit:
    double weight
    int32_t hub, target


cdef inline double cost_or_nan(
    const Grid* grid, const Index* index, double weight, place_t source, place_t target
) noexcept nogil:
    if weight == INFINITY:
        return -1
    if weight >= index.scale.exact_below and (
        not has_terrain(grid) or is_doubtful(grid, index, weight, source, target)
    ):
        return NAN
    return cost_of(grid, index, weight, source, target)


@cython.final
@cython.no_gc
cdef class IndexedMatrix:
    """Fills one matrix. Ends are (n, 2) open cells, and `cancelled[0]` stops the work."""

    cdef WorkspaceOwner owner
    cdef GridMap map
    cdef Workspace* work
    cdef const Index* index
    cdef const uint8_t[::1] cancelled
    cdef const int64_t[:, ::1] targets
    cdef Ledger ledger
    cdef Climb climb
    cdef double* to_hubs  # by hub, for the end in hand; otherwise infinite
    cdef Deposit* deposits   # of that end, or of all the targets of a round
    cdef Py_ssize_t count
    cdef Deposit* buckets
    cdef uint32_t* first_in_bucket

    def __init__(self, GridMap grid_map not None, targets, cancelled):
        cdef Py_ssize_t hub
        self.map, self.owner, self.targets = grid_map, new_workspace(grid_map), targets
        self.work, self.index = &self.owner.work, index_on(&grid_map.grid)
        self.cancelled, self.ledger.limit = cancelled, PY_SSIZE_T_MAX
        self.work.poll.cancelled = &self.cancelled[0]
        self.to_hubs = <double*>fitted(&self.ledger, NULL, self.index.nodes * sizeof(double))
        for hub in range(self.index.nodes):
            self.to_hubs[hub] = INFINITY

    def __dealloc__(self):
        discard(&self.ledger, self.to_hubs)
        discard(&self.ledger, self.deposits)
        discard(&self.ledger, self.buckets)
        discard(&self.ledger, self.first_in_bucket)

    def fill(self, const int64_t[:, ::1] sources not None, double[:, ::1] out not None):
        """Write -1 for no route, and NaN for a cost that its weight does not tell well enough."""
        cdef Py_ssize_t i, begin, end = 0
        with nogil:
            while end < self.targets.shape[0]:
                begin, self.count = end, 0
                while end < self.targets.shape[0] and self.count < MOST_DEPOSITS:
                    self.list_hubs(self.target(end), end - begin)
                    end += 1
                self.sort_into_buckets()
                for i in range(sources.shape[0]):
                    self.fill_row(place_at(sources[i, 0], sources[i, 1]), begin, end, &out[i, 0])

    cdef inline place_t target(self, Py_ssize_t number) noexcept nogil:
        return place_at(self.targets[number, 0], self.targets[number, 1])

    cdef inline void offer(self, int32_t hub, double weight) noexcept nogil:
        if self.to_hubs[hub] == INFINITY:
            self.deposits[self.count].hub = hub
            self.count += 1
        self.to_hubs[hub] = min(self.to_hubs[hub], weight)

    cdef int list_hubs(self, place_t cell, int32_t target) except -1 nogil:
        """Add a deposit for each hub of this end. A node with no label is a hub by itself."""
        cdef const Tables* tables = &self.index.tables
        cdef Py_ssize_t i, entry, first, last, before = self.count
        cdef Visit visit
        climb_from(self.work, &self.climb, 0, cell)
        for i in range(1, self.climb.count + 1):
            visit, first, last = self.climb.visits[i], 0, 0
            if visit.node < self.index.labelled:
                first, last = tables.first_hub[visit.node], tables.first_hub[visit.node + 1]
            self.deposits = <Deposit*>grown(
                &self.ledger, self.deposits, (self.count + last - first + 1) * sizeof(Deposit)
            )
            self.offer(visit.node, visit.weight)
            for entry in range(first, last):
                self.offer(tables.hubs[entry], visit.weight + tables.hub_weights[entry])
            worked(&self.work.poll, 1 + last - first)
        for i in range(before, self.count):
            self.deposits[i].weight = self.to_hubs[self.deposits[i].hub]
            self.deposits[i].target = target
            self.to_hubs[self.deposits[i].hub] = INFINITY
        return 0

    cdef int sort_into_buckets(self) except -1 nogil:
        cdef Py_ssize_t i
        set_zeros(&self.ledger, &self.first_in_bucket, (self.index.nodes + 1) * sizeof(uint32_t))
        self.buckets = <Deposit*>grown(&self.ledger, self.buckets, self.count * sizeof(Deposit))
        cdef uint32_t* first = self.first_in_bucket
        for i in range(self.count):
            first[self.deposits[i].hub] += 1
        for i in range(self.index.nodes):
            first[i + 1] += first[i]
        for i in range(self.count):
            first[self.deposits[i].hub] -= 1
            self.buckets[first[self.deposits[i].hub]] = self.deposits[i]
        return worked(&self.work.poll, self.count + self.index.nodes)

    cdef int fill_row(
        self, place_t source, Py_ssize_t begin, Py_ssize_t end, double* row
    ) except -1 nogil:
        cdef const Grid* grid = &self.work.grid
        cdef const Deposit* buckets = self.buckets
        cdef double* weights = row + begin
        cdef Py_ssize_t i, j, first, last
        cdef Deposit own
        cdef place_t target
        for j in range(begin, end):
            row[j] = INFINITY
        self.count = 0
        self.list_hubs(source, 0)
        for i in range(self.count):
            own = self.deposits[i]
            first, last = self.first_in_bucket[own.hub], self.first_in_bucket[own.hub + 1]
            for j in range(first, last):
                weights[buckets[j].target] = min(
                    weights[buckets[j].target], own.weight + buckets[j].weight
                )
            worked(&self.work.poll, 1 + (last - first) // 4)
        for j in range(begin, end):
            target = self.target(j)
            if sees(grid, &self.index.tables, source, target):
                row[j] = line_weight(grid, self.index, source, target)
            row[j] = cost_or_nan(grid, self.index, row[j], source, target)
            worked(&self.work.poll, 16)
        return 0
