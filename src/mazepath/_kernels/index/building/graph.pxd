"""The graph that contraction works on. Nodes go by reading order, and each edge is two arcs."""

from libc.stdint cimport int32_t, uint32_t

from mazepath._kernels.index.ledger cimport Ledger
from mazepath._kernels.index.map_index cimport MapIndex
from mazepath._kernels.index.tables cimport Arc
from mazepath._kernels.index.trails cimport TrailMaker


cdef struct Neighbours:
    uint32_t first  # in `arcs`
    int32_t count, capacity

cdef struct Graph:
    Ledger* ledger
    Neighbours* neighbours
    Arc* arcs
    Py_ssize_t arcs_used
    uint32_t[32] spare  # by the log of its capacity, a list of the room that nodes have given up


cdef class NodeGraph:
    cdef MapIndex owner
    cdef Graph graph
    cdef TrailMaker trails
    cdef readonly Py_ssize_t edges


cdef int add_edge(Graph* graph, int32_t a, int32_t b, double weight, int32_t trail) except -1 nogil
cdef void remove_node(Graph* graph, int32_t node) noexcept nogil


cdef inline Arc* arcs_of(const Graph* graph, int32_t node) noexcept nogil:
    return graph.arcs + graph.neighbours[node].first


cdef inline Arc* arc_between(const Graph* graph, int32_t a, int32_t b) noexcept nogil:
    cdef Arc* arcs = arcs_of(graph, a)
    cdef Py_ssize_t i
    graph.ledger.poll.work += graph.neighbours[a].count >> 4
    for i in range(graph.neighbours[a].count):
        if arcs[i].node == b:
            return arcs + i
    return NULL
