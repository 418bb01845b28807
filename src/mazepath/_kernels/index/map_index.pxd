from mazepath._kernels.grid.grid_map cimport GridMap
from mazepath._kernels.index.ledger cimport Ledger
from mazepath._kernels.index.tables cimport Index


cdef class MapIndex:
    cdef Index index
    cdef Ledger ledger
    cdef GridMap map
