"""Contract the graph into a hierarchy (Geisberger and others, 2008).

Take out the least important node, and join its neighbours by a shortcut wherever no other way
between them, a witness, is as short. The node keeps its arcs, which now all lead upwards.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.heap cimport Entry
from mazepath._kernels.base.interrupts cimport work_done, worked
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.index.building.graph cimport Graph, NodeGraph, add_edge, arcs_of, remove_node
from mazepath._kernels.index.building.heap cimport Heap, pop, push, reserve
from mazepath._kernels.index.ledger cimport Ledger, discard, fitted, grown, set_zeros, spend
from mazepath._kernels.index.tables cimport Arc, Index, Tables, Trail
from mazepath._kernels.index.trails cimport backwards, flatten_trail, joined_trail
from mazepath._kernels.index.weights cimport least_weight

cdef struct Mark:
    double weight  # of the best way that the witness search has found
    double needed  # for a neighbour still without a witness, the shortcut's weight; else 0


@cython.final
@cython.no_gc
cdef class Contraction:
    cdef NodeGraph source
    cdef const Grid* grid
    cdef const Index* index
    cdef Graph* graph
    cdef Ledger* ledger
    cdef Tables* tables
    cdef Py_ssize_t nodes, left, arcs_made
    cdef Heap queue, frontier
    cdef int32_t* levels
    cdef Mark* marks
    cdef int32_t* touched

    def __init__(self, NodeGraph source not None):
        cdef Py_ssize_t node, nodes = source.owner.index.nodes
        self.source, self.graph, self.ledger = source, &source.graph, source.graph.ledger
        self.tables, self.nodes, self.left = &source.owner.index.tables, nodes, nodes
        self.grid, self.index = &source.owner.map.grid, &source.owner.index
        with nogil:
            set_zeros(self.ledger, &self.tables.numbers, nodes * sizeof(int32_t))
            set_zeros(self.ledger, &self.tables.first_arc, (nodes + 1) * sizeof(uint32_t))
            set_zeros(self.ledger, &self.levels, nodes * sizeof(int32_t))
            self.touched = <int32_t*>fitted(self.ledger, NULL, nodes * sizeof(int32_t))
            self.marks = <Mark*>fitted(self.ledger, NULL, nodes * sizeof(Mark))
            self.queue.items = <Entry*>fitted(self.ledger, NULL, nodes * sizeof(Entry))
            for node in range(nodes):
                self.marks[node] = Mark(INFINITY, 0)
                push(&self.queue, self.importance(node), node)
                worked(&self.ledger.poll, 2)

    def __dealloc__(self):
        if self.ledger != NULL:
            discard(self.ledger, self.queue.items)
            discard(self.ledger, self.frontier.items)
            discard(self.ledger, self.levels)
            discard(self.ledger, self.marks)
            discard(self.ledger, self.touched)

    def advance(self, Py_ssize_t work):
        """Do about this much work, and return the number of nodes contracted."""
        cdef Py_ssize_t before = self.left, stop = work_done(&self.ledger.poll) + work
        cdef int32_t node
        with nogil:
            while self.left and work_done(&self.ledger.poll) < stop:
                node = pop(&self.queue).item
                spend(self.ledger, 8)
                if self.queue.size and self.importance(node) > self.queue.items[0].key:
                    push(&self.queue, self.importance(node), node)
                else:
                    self.contract(node)
        return before - self.left

    cdef inline double importance(self, int32_t node) noexcept nogil:
        """Rank a node: few arcs make few shortcuts, and low levels keep the hierarchy shallow."""
        return 2 * self.graph.neighbours[node].count + self.levels[node]

    cdef int contract(self, int32_t node) except -1 nogil:
        cdef Py_ssize_t i, j, count = self.graph.neighbours[node].count
        cdef Arc* arcs = self.keep_arcs(node)
        cdef int32_t trail
        remove_node(self.graph, node)
        for i in range(count):
            self.levels[arcs[i].node] = max(self.levels[arcs[i].node], self.levels[node] + 1)
            flatten_trail(&self.source.trails, arcs[i].trail)
        for i in range(count - 1):
            # Between just two neighbours a needless shortcut adds no arc, and a search may be long.
            self.seek_witnesses(arcs + i, count - i, count > 2)
            for j in range(i + 1, count):
                if self.marks[arcs[j].node].needed:
                    self.marks[arcs[j].node].needed = 0
                    trail = joined_trail(
                        &self.source.trails, backwards(arcs[i].trail), arcs[j].trail
                    )
                    add_edge(
                        self.graph, arcs[i].node, arcs[j].node, arcs[i].weight + arcs[j].weight,
                        trail,
                    )
        return 0

    cdef Arc* keep_arcs(self, int32_t node) except NULL nogil:
        """Give the node its number, and copy its arcs to the hierarchy, heaviest first."""
        cdef Py_ssize_t i, hole, count = self.graph.neighbours[node].count
        cdef const Arc* given = arcs_of(self.graph, node)
        self.tables.arcs = <Arc*>grown(
            self.ledger, self.tables.arcs, (self.arcs_made + count) * sizeof(Arc)
        )
        cdef Arc* kept = self.tables.arcs + self.arcs_made
        for i in range(count):
            hole = i
            while hole and kept[hole - 1].weight < given[i].weight:
                kept[hole] = kept[hole - 1]
                hole -= 1
            kept[hole] = given[i]
        self.left -= 1
        self.arcs_made += count
        self.tables.numbers[node], self.tables.first_arc[self.left] = self.left, self.arcs_made
        return kept

    cdef int seek_witnesses(self, const Arc* arcs, Py_ssize_t count, bint far) except -1 nogil:
        """Search from the first arc's node, and leave `needed` set on the others that lack one."""
        cdef Mark* marks = self.marks
        cdef int32_t* touched = self.touched
        cdef Py_ssize_t i, degree, touched_count = 1, furthest = 1
        cdef double weight, bound = arcs[0].weight + arcs[1].weight
        cdef const Arc* onward
        cdef Entry nearest
        cdef Mark* mark
        for i in range(1, count):
            marks[arcs[i].node].needed = arcs[0].weight + arcs[i].weight
        nearest.key, nearest.item = 0, arcs[0].node
        touched[0], marks[nearest.item].weight, self.frontier.size = nearest.item, 0, 0
        while True:
            onward = arcs_of(self.graph, nearest.item)
            degree = self.graph.neighbours[nearest.item].count
            reserve(self.ledger, &self.frontier, degree)
            spend(self.ledger, 4 + (degree >> 1))
            for i in range(degree):
                weight, mark = nearest.key + onward[i].weight, marks + onward[i].node
                if weight < mark.weight and weight <= bound:
                    if mark.weight == INFINITY:
                        touched[touched_count] = onward[i].node
                        touched_count += 1
                    mark.weight = weight
                    push(&self.frontier, weight, onward[i].node)
                    if weight <= mark.needed:
                        mark.needed = 0
            while furthest < count and not marks[arcs[furthest].node].needed:
                furthest += 1
            if furthest == count or not far:
                break
            bound = marks[arcs[furthest].node].needed
            if not self.take_next(&nearest, bound, arcs + furthest, count - furthest):
                break
        for i in range(touched_count):
            marks[touched[i]].weight = INFINITY
        return 0

    cdef inline bint take_next(
        self, Entry* taken, double bound, const Arc* arcs, Py_ssize_t count
    ) noexcept nogil:
        """Take the nearest node from which, were there no walls, a witness could still follow."""
        cdef const place_t* places = self.tables.places
        cdef Py_ssize_t i
        cdef double spare
        cdef Entry at
        while self.frontier.size and self.frontier.items[0].key < bound:
            taken[0] = at = pop(&self.frontier)
            if at.key > self.marks[at.item].weight:
                continue
            self.ledger.poll.work += 2 + (count >> 2)
            for i in range(count):
                spare = self.marks[arcs[i].node].needed - at.key
                if spare > 0 and spare >= least_weight(
                    self.grid, self.index, places[at.item], places[arcs[i].node]
                ):
                    return True
        return False

    def finish(self):
        """Put the tables in the order of the nodes' numbers, each node's lightest arc first."""
        cdef Tables* tables = self.tables
        cdef Py_ssize_t i, last = self.arcs_made - 1
        cdef place_t* places = <place_t*>self.marks
        with nogil:
            tables.arcs = <Arc*>fitted(self.ledger, tables.arcs, self.arcs_made * sizeof(Arc))
            tables.trails = <Trail*>fitted(
                self.ledger, tables.trails, self.source.trails.trails * sizeof(Trail)
            )
            tables.runs = <uint8_t*>fitted(self.ledger, tables.runs, self.source.trails.runs)
            for i in range(self.arcs_made):
                if i < last - i:
                    tables.arcs[i], tables.arcs[last - i] = tables.arcs[last - i], tables.arcs[i]
                tables.arcs[i].node = tables.numbers[tables.arcs[i].node]
                worked(&self.ledger.poll, 1)
            for i in range(self.nodes + 1):
                tables.first_arc[i] = self.arcs_made - tables.first_arc[i]
            for i in range(self.nodes):
                places[tables.numbers[i]] = tables.places[i]
                worked(&self.ledger.poll, 1)
            memcpy(tables.places, places, self.nodes * sizeof(place_t))
