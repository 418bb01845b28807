# cython: cdivision=True
"""The jump points that a search has met: an array of nodes, and a hash table into it."""

from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.base.memory cimport doubled, out_of_memory, resized
from mazepath._kernels.grid.places cimport cell_of, place_t


cdef struct Node:
    place_t place  # with the heading of arrival
    double total
    uint32_t parent  # itself, for a source
    bint expanded

cdef struct Nodes:  # all zeros is empty
    Node* items
    Py_ssize_t* slot_of
    uint32_t* slots  # four for each item: its number plus one, or 0
    Py_ssize_t size, capacity


cdef inline void nodes_free(Nodes* nodes) noexcept nogil:
    free(nodes.items)
    free(nodes.slot_of)
    free(nodes.slots)


cdef inline Py_ssize_t slot_for(const Nodes* nodes, place_t cell) noexcept nogil:
    """Return the slot that holds this cell's node, or else an empty one."""
    cdef Py_ssize_t mask = 4 * nodes.capacity - 1
    cdef Py_ssize_t slot = (<uint64_t>(cell ^ cell >> 17) * 0x9E3779B97F4A7C15ULL >> 30) & mask
    while nodes.slots[slot] and cell_of(nodes.items[nodes.slots[slot] - 1].place) != cell:
        slot = (slot + 1) & mask
    return slot


cdef inline int grow_nodes(Nodes* nodes, Poll* poll) except -1 nogil:
    cdef Py_ssize_t number, size = nodes.size, capacity = doubled(nodes.capacity, 256)
    if capacity >> 31 > 1:
        out_of_memory()
    nodes.size = nodes.capacity = 0  # in case this is cut short
    nodes.items = <Node*>resized(nodes.items, capacity, sizeof(Node))
    nodes.slot_of = <Py_ssize_t*>resized(nodes.slot_of, capacity, sizeof(Py_ssize_t))
    nodes.slots = <uint32_t*>resized(nodes.slots, 4 * capacity, sizeof(uint32_t))
    fill_bytes(poll, nodes.slots, 0, 4 * capacity * sizeof(uint32_t))
    nodes.capacity = capacity
    for number in range(size):
        nodes.slot_of[number] = slot_for(nodes, cell_of(nodes.items[number].place))
        nodes.slots[nodes.slot_of[number]] = nodes.size = number + 1
        worked(poll, 1)
    return 0


cdef inline int forget_nodes(Nodes* nodes, Poll* poll) except -1 nogil:
    while nodes.size:
        worked(poll, 1)
        nodes.size -= 1
        nodes.slots[nodes.slot_of[nodes.size]] = 0
    return 0


cdef inline Py_ssize_t node_for(Nodes* nodes, place_t cell, Poll* poll) except -1 nogil:
    """Return the number of this cell's node, making one if need be. Nodes may move."""
    if nodes.size == nodes.capacity:
        grow_nodes(nodes, poll)
    cdef Py_ssize_t slot = slot_for(nodes, cell)
    if not nodes.slots[slot]:
        nodes.items[nodes.size] = Node(cell, INFINITY, nodes.size, False)
        nodes.slot_of[nodes.size] = slot
        nodes.size += 1
        nodes.slots[slot] = nodes.size
    return nodes.slots[slot] - 1
