cimport cython
from libc.string cimport memcpy

from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_init
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.index.ledger cimport discard, grown, set_zeros, spend
from mazepath._kernels.index.lines cimport look_around, reading_order, spot_of
from mazepath._kernels.index.tables cimport Index
from mazepath._kernels.index.trails cimport backwards, line_trail
from mazepath._kernels.index.weights cimport line_weight


cdef void give_up_room(Graph* graph, Neighbours neighbours) noexcept nogil:
    if neighbours.capacity:
        graph.arcs[neighbours.first].node = graph.spare[lowest_bit(neighbours.capacity)]
        graph.spare[lowest_bit(neighbours.capacity)] = neighbours.first


cdef int double_room(Graph* graph, Neighbours* neighbours) except -1 nogil:
    cdef int32_t capacity = max(2, 2 * neighbours.capacity)
    cdef uint32_t first = graph.spare[lowest_bit(capacity)]
    if first:
        graph.spare[lowest_bit(capacity)] = graph.arcs[first].node
    else:
        first = graph.arcs_used
        graph.arcs = <Arc*>grown(graph.ledger, graph.arcs, (first + capacity) * sizeof(Arc))
        graph.arcs_used += capacity
    memcpy(graph.arcs + first, graph.arcs + neighbours.first, neighbours.count * sizeof(Arc))
    give_up_room(graph, neighbours[0])
    neighbours.first, neighbours.capacity = first, capacity
    return 0


cdef inline int set_arc(Graph* graph, int32_t node, Arc arc) except -1 nogil:
    cdef Neighbours* neighbours = graph.neighbours + node
    cdef Arc* slot = arc_between(graph, node, arc.node)
    if slot == NULL:
        if neighbours.count == neighbours.capacity:
            double_room(graph, neighbours)
        slot = arcs_of(graph, node) + neighbours.count
        neighbours.count += 1
    slot[0] = arc
    return 0


cdef int add_edge(Graph* graph, int32_t a, int32_t b, double weight, int32_t trail) except -1 nogil:
    """Add an edge, in place of any that joins the same nodes."""
    set_arc(graph, a, Arc(weight, b, trail))
    return set_arc(graph, b, Arc(weight, a, backwards(trail)))


cdef void remove_node(Graph* graph, int32_t node) noexcept nogil:
    cdef Py_ssize_t i
    cdef int32_t other
    cdef Arc* back
    for i in range(graph.neighbours[node].count):
        other = arcs_of(graph, node)[i].node
        back = arc_between(graph, other, node)
        graph.neighbours[other].count -= 1
        back[0] = arcs_of(graph, other)[graph.neighbours[other].count]
    give_up_room(graph, graph.neighbours[node])
    graph.neighbours[node] = Neighbours(0, 0, 0)


@cython.no_gc
cdef class NodeGraph:
    """Joins each node of an index to the nodes that it sees."""

    def __init__(self, MapIndex owner not None):
        cdef Stack seen
        cdef int32_t node
        cdef Py_ssize_t size = owner.index.nodes * sizeof(Neighbours)
        self.owner, self.trails = owner, TrailMaker(&owner.index.tables, &owner.ledger, 0, 0)
        self.graph.ledger, self.graph.arcs_used = &owner.ledger, 1  # 0 ends a list of spare room
        stack_init(&seen)
        try:
            with nogil:
                set_zeros(&owner.ledger, &self.graph.neighbours, size)
                set_zeros(&owner.ledger, &self.graph.arcs, sizeof(Arc))
                for node in range(owner.index.nodes):
                    self.edges += join_node(&self.graph, &self.trails, owner, node, &seen)
        finally:
            stack_free(&seen)

    def __dealloc__(self):
        if self.graph.ledger != NULL:
            discard(self.graph.ledger, self.graph.neighbours)
            discard(self.graph.ledger, self.graph.arcs)


cdef Py_ssize_t join_node(
    Graph* graph, TrailMaker* trails, MapIndex owner, int32_t node, Stack* seen
) except -1 nogil:
    """Join a node to those that it sees, and return the number of new edges."""
    cdef const Grid* grid = &owner.map.grid
    cdef const Index* index = &owner.index
    cdef place_t there, here = index.tables.places[node]
    cdef Py_ssize_t i, before = graph.neighbours[node].count
    cdef int32_t other, trail
    spend(graph.ledger, 4 * look_around(grid, &index.tables, here, seen))
    for i in range(seen.size):
        there = seen.items[i]
        other = reading_order(&index.tables, spot_of(grid, there))
        if arc_between(graph, node, other) == NULL:
            trail = line_trail(trails, grid, here, there)
            add_edge(graph, node, other, line_weight(grid, index, here, there), trail)
    return graph.neighbours[node].count - before
