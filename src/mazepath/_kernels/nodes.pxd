# cython: cdivision=True
"""The jump points that a search has met: an array of nodes, and a hash table into it.

The table's log holds the slot of each node, so it is also their count.
"""

from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t

from mazepath._kernels.memory cimport out_of_memory
from mazepath._kernels.places cimport cell_of, place_t
from mazepath._kernels.poll cimport worked
from mazepath._kernels.search cimport (
    NODE_TABLE, NODES, Plane, Search, begin_filling, fill_bytes, note, plane_memory
)


cdef struct Node:
    place_t place  # with the heading of arrival
    double total
    uint32_t parent  # itself, for a source
    bint expanded


cdef inline Node* node_at(const Search* search, Py_ssize_t number) noexcept nogil:
    return <Node*>search.planes[NODES].data + number


cdef inline Py_ssize_t slot_for(const Search* search, place_t cell) noexcept nogil:
    """Return the slot that holds this cell's node number plus one, or else an empty slot."""
    cdef const Plane* table = &search.planes[NODE_TABLE]
    cdef const uint32_t* slots = <uint32_t*>table.data
    cdef Py_ssize_t mask = 4 * table.log.capacity - 1
    cdef Py_ssize_t slot = (<uint64_t>(cell ^ cell >> 17) * 0x9E3779B97F4A7C15ULL >> 30) & mask
    while slots[slot] and cell_of(node_at(search, slots[slot] - 1).place) != cell:
        slot = (slot + 1) & mask
    return slot


cdef inline int rebuild_table(Search* search, Py_ssize_t capacity) except -1 nogil:
    cdef Plane* table = &search.planes[NODE_TABLE]
    cdef Py_ssize_t number, slot, count = table.log.size if table.filled else 0
    if capacity >> 31 > 1:
        out_of_memory()
    plane_memory(&search.planes[NODES], capacity * sizeof(Node))
    begin_filling(table, 4 * capacity * sizeof(uint32_t), capacity)
    fill_bytes(&search.poll, table.data, 0, 4 * capacity * sizeof(uint32_t))
    for number in range(count):
        slot = slot_for(search, cell_of(node_at(search, number).place))
        (<uint32_t*>table.data)[slot] = number + 1
        note(&table.log, slot)
        worked(&search.poll, 1)
    table.filled = True
    return 0


cdef inline int forget_nodes(Search* search) except -1 nogil:
    cdef Plane* table = &search.planes[NODE_TABLE]
    cdef Py_ssize_t i
    if not table.filled:
        return rebuild_table(search, max(table.log.capacity, 256))
    for i in range(table.log.size):
        (<uint32_t*>table.data)[table.log.items[i]] = 0
    table.log.size = 0
    return 0


cdef inline Py_ssize_t node_for(Search* search, place_t cell) except -1 nogil:
    """Return the number of this cell's node, making one if need be. Nodes may move."""
    cdef Plane* table = &search.planes[NODE_TABLE]
    if table.log.size == table.log.capacity:
        rebuild_table(search, 2 * table.log.capacity)
    cdef Py_ssize_t slot = slot_for(search, cell)
    cdef uint32_t* slots = <uint32_t*>table.data
    if not slots[slot]:
        node_at(search, table.log.size)[0] = Node(cell, INFINITY, table.log.size, False)
        note(&table.log, slot)
        slots[slot] = table.log.size
    return slots[slot] - 1
