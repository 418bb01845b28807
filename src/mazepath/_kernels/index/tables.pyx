"""Own the tables of an index, and turn them to bytes and back."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.string cimport memcpy

from mazepath._kernels.index.ledger cimport bytes_in, discard, fitted

cdef Py_ssize_t TABLE_COUNT = sizeof(Tables) // sizeof(void*)


cdef class MapIndex:
    """Empty until it is built or loaded. Either raises OverflowError past `memory_limit`."""

    def __init__(self, GridMap grid_map not None, scale, Py_ssize_t memory_limit):
        self.map, self.ledger.limit = grid_map, memory_limit
        self.index.scale = Scale(scale[0], scale[1], scale[2], scale[3])

    def __dealloc__(self):
        cdef Py_ssize_t i
        for i in range(TABLE_COUNT):
            discard(&self.ledger, (<void**>&self.index.tables)[i])

    @property
    def address(self):
        return <size_t>&self.index

    @property
    def nodes(self):
        return self.index.nodes

    @property
    def labelled(self):
        return self.index.labelled

    @property
    def size(self):
        return self.ledger.held

    @property
    def peak(self):
        return self.ledger.peak

    def dump(self):
        cdef char** tables = <char**>&self.index.tables
        return [
            PyBytes_FromStringAndSize(tables[i], bytes_in(tables[i])) for i in range(TABLE_COUNT)
        ]

    def load(self, list dumped not None):
        """Queries trust the tables, so they must be just what `dump` gave for this map."""
        cdef void** tables = <void**>&self.index.tables
        cdef bytes table
        cdef Py_ssize_t i
        for i in range(TABLE_COUNT):
            table = dumped[i]
            tables[i] = fitted(&self.ledger, tables[i], len(table))
            memcpy(tables[i], <char*>table, len(table))
        self.index.nodes = bytes_in(self.index.tables.places) // sizeof(place_t)
        self.index.labelled = bytes_in(self.index.tables.first_hub) // sizeof(uint32_t) - 1
