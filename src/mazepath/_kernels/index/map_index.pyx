"""Own the tables of an index, and turn them to bytes and back."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from mazepath._kernels.grid.bit_grid cimport Grid, has_terrain, steps_are_one_length
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.index.building.nodes cimport list_nodes, mark_nodes
from mazepath._kernels.index.ledger cimport bytes_in, discard, fitted
from mazepath._kernels.index.querying.route cimport indexed_route
from mazepath._kernels.index.tables cimport Scale, Tables
from mazepath._kernels.search.rounding cimport may_have_faint_steps

cdef Py_ssize_t TABLE_COUNT = sizeof(Tables) // sizeof(void*)


cdef class MapIndex:
    """An index, which is empty until it is built or loaded.

    Either raises OverflowError past `memory_limit`. Building raises TimeoutError past `most_work`.
    """

    def __init__(self, GridMap grid_map not None, scale, Py_ssize_t memory_limit, double most_work):
        self.map, self.ledger.limit, self.ledger.most_work = grid_map, memory_limit, most_work
        self.index.kernel = indexed_route
        self.index.scale = Scale(scale[0], scale[1], scale[2], scale[3])

    def __dealloc__(self):
        cdef Py_ssize_t i
        for i in range(TABLE_COUNT):
            discard(&self.ledger, (<void**>&self.index.tables)[i])

    def find_nodes(self):
        with nogil:
            mark_nodes(&self.map.grid, &self.index, &self.ledger)
            list_nodes(&self.map.grid, &self.index, &self.ledger)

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
        """Take the tables that `dump` gave for this very map, since queries will trust them."""
        cdef void** tables = <void**>&self.index.tables
        cdef bytes table
        cdef Py_ssize_t i
        for i in range(TABLE_COUNT):
            table = dumped[i]
            tables[i] = fitted(&self.ledger, tables[i], len(table))
            memcpy(tables[i], <char*>table, len(table))
        self.index.nodes = bytes_in(self.index.tables.places) // sizeof(place_t)
        self.index.labelled = bytes_in(self.index.tables.first_hub) // sizeof(uint32_t) - 1


def why_not_indexed(GridMap grid_map not None):
    """Return the reason why this map can have no index, or None."""
    cdef const Grid* grid = &grid_map.grid
    if grid.dy != grid.dx:
        return "its cells are not square"
    if has_terrain(grid) and not steps_are_one_length(grid):
        return "it has both costs and diagonal steps that are longer than straight ones"
    if may_have_faint_steps(grid):
        return "its costs are so far apart that float64 totals could lose the cheapest steps"
    return None
