"""Which kernel fills a field: see search/choice.pxd for how the table is read."""

from libc.stdint cimport uint8_t

from mazepath._kernels.search.choice cimport (
    FLAT, FOR_MOVES, FOR_STEPS, IN_FLOATS, ONE_LENGTH, Kernel, kernels_for, run_chosen
)
from mazepath._kernels.search.query cimport MapQuery, field_output
from mazepath._kernels.search.workspace cimport WorkspaceOwner, borrow, give_back, new_workspace
from mazepath._kernels.whole_map.dijkstra_field cimport dijkstra_field
from mazepath._kernels.whole_map.flood_fields cimport flood_moves, flood_steps

cdef Kernel[4] KERNELS = [
    # Its name, the kernel, what it needs, and what it wants.
    Kernel("flood_steps", flood_steps, FOR_STEPS, 0),
    Kernel("flood_moves", flood_moves, FOR_MOVES | FLAT | ONE_LENGTH, 0),
    Kernel("dijkstra", dijkstra_field, IN_FLOATS, 0),
    Kernel(NULL, NULL, 0, 0),
]


cdef int fill_field(Workspace* work, const Query* query) except -1 nogil:
    return run_chosen(KERNELS, work, query)


def fill_into(MapQuery query not None, out):
    """Fill `out`, whose dtype says which field is wanted."""
    cdef WorkspaceOwner owner = borrow(query.map)
    cdef uint8_t[:, ::1] memory = out.view("u1")
    cdef Query field = query.query
    field.output, field.field = field_output(out.itemsize), &memory[0, 0]
    with nogil:
        fill_field(&owner.work, &field)
    query.report(&owner.work)
    give_back(query.map, owner)


def field_kernels(MapQuery query not None, out):
    """Return, in order, the kernels that are able to answer, and whether each would be chosen."""
    cdef WorkspaceOwner owner = new_workspace(query.map)
    cdef Query field = query.query
    field.output = field_output(out.itemsize)
    return kernels_for(KERNELS, &owner.work, &field)
