"""The loops as the module that imports this file compiles them."""

from mazepath._kernels.vectors.bytes cimport pack_rows
from mazepath._kernels.vectors.doors cimport (
    code_rooms, doors_less_rooms, fill_slab, pair_codes, read_doors, transpose_slab
)
from mazepath._kernels.vectors.loops cimport Loops
from mazepath._kernels.vectors.steps cimport order_steps


cdef inline void take_compiled_loops(Loops* loops) noexcept:
    loops.pack_rows = pack_rows
    loops.doors_less_rooms = doors_less_rooms
    loops.read_doors = read_doors
    loops.transpose_slab = transpose_slab
    loops.fill_slab = fill_slab
    loops.code_rooms = code_rooms
    loops.pair_codes = pair_codes
    loops.order_steps = order_steps
