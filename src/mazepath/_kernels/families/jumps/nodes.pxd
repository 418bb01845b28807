"""The jump points that a search has met: an array of nodes, and a hash table into it."""

from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.memory cimport out_of_memory
from mazepath._kernels.grid.places cimport cell_of, place_t
from mazepath._kernels.search.planes cimport Plane, begin_filling, note, plane_memory
from mazepath._kernels.search.workspace cimport Workspace, can_undo, end_filling


cdef enum:
    SLOTS_A_NODE = 4

cdef struct Node:
    place_t place  # with the heading of arrival
    double total
    uint32_t parent  # itself, for a source
    bint expanded

cdef struct Nodes:
    Node* items
    uint32_t* slots  # a node's number plus one, or 0
    Py_ssize_t size, capacity


cdef inline Py_ssize_t slot_for(const Nodes* nodes, place_t cell) noexcept nogil:
    """Return the slot that holds this cell's node, or else an empty one."""
    cdef Py_ssize_t mask = SLOTS_A_NODE * nodes.capacity - 1
    cdef Py_ssize_t slot = (<uint64_t>(cell ^ cell >> 17) * 0x9E3779B97F4A7C15ULL >> 30) & mask
    while nodes.slots[slot] and cell_of(nodes.items[nodes.slots[slot] - 1].place) != cell:
        slot = (slot + 1) & mask
    return slot


cdef inline void take_slot(Workspace* work, Py_ssize_t slot, Py_ssize_t number) noexcept nogil:
    (<uint32_t*>work.planes.jump_slots.data)[slot] = number + 1
    note(&work.planes.jump_slots.log, slot)


cdef inline int make_table(Workspace* work, Nodes* nodes, Py_ssize_t capacity) except -1 nogil:
    """Make room for so many nodes, and enter those that there are."""
    cdef Plane* plane = &work.planes.jump_slots
    cdef Py_ssize_t number, size = capacity * SLOTS_A_NODE * sizeof(uint32_t)
    if capacity >> 31 > 1:
        out_of_memory()
    nodes.items = <Node*>plane_memory(&work.planes.spare[0], capacity * sizeof(Node))
    begin_filling(plane, size, capacity + 1)
    fill_bytes(&work.poll, plane.data, 0, size)
    end_filling(work, plane)
    nodes.slots, nodes.capacity = <uint32_t*>plane.data, capacity
    for number in range(nodes.size):
        take_slot(work, slot_for(nodes, cell_of(nodes.items[number].place)), number)
        worked(&work.poll, 1)
    return 0


cdef inline int forget_nodes(Workspace* work, Nodes* nodes) except -1 nogil:
    """Begin with no nodes, in the table that the last search grew."""
    cdef Plane* plane = &work.planes.jump_slots
    nodes.size = 0
    if not can_undo(work, plane):
        return make_table(work, nodes, max(256, plane.log.capacity - 1))
    nodes.slots, nodes.capacity = <uint32_t*>plane.data, plane.log.capacity - 1
    nodes.items = <Node*>plane_memory(&work.planes.spare[0], nodes.capacity * sizeof(Node))
    while plane.log.size:
        worked(&work.poll, 1)
        plane.log.size -= 1
        nodes.slots[plane.log.items[plane.log.size]] = 0
    return 0


cdef inline Py_ssize_t node_for(Workspace* work, Nodes* nodes, place_t cell) except -1 nogil:
    """Return the number of this cell's node, making one if need be. Nodes may move."""
    if nodes.size == nodes.capacity:
        make_table(work, nodes, 2 * nodes.capacity)
    cdef Py_ssize_t slot = slot_for(nodes, cell)
    if not nodes.slots[slot]:
        nodes.items[nodes.size] = Node(cell, INFINITY, nodes.size, False)
        take_slot(work, slot, nodes.size)
        nodes.size += 1
    return nodes.slots[slot] - 1
