"""The costs between two sets of cells, read from one field for each cell of the first."""

from libc.stdint cimport int32_t, int64_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.grid.bit_grid cimport Grid, cheapest_step
from mazepath._kernels.grid.places cimport place_at, place_t
from mazepath._kernels.search.query cimport STEPS, Ends, MapQuery, Query, field_output, new_query
from mazepath._kernels.search.workspace cimport WorkspaceOwner, borrow, give_back
from mazepath._kernels.whole_map.choose cimport fill_field


cdef inline double cost_in(const Grid* grid, const Query* field, int64_t index) noexcept nogil:
    if field.output != STEPS:
        return (<double*>field.field)[index]
    cdef int32_t steps = (<int32_t*>field.field)[index]
    return -1 if steps < 0 else steps * cheapest_step(grid)


def fill_from_fields(
    MapQuery wanted not None,
    const int64_t[:, ::1] origins not None,
    const int64_t[:, ::1] others not None,
    bint backward,
    field,
    double[:, ::1] out not None,
    const uint8_t[::1] cancelled not None,
):
    """Fill a row for each origin, with its costs to the others or, if `backward`, from them.

    All are open cells. The targets of `wanted` are the others as a set, and `field` is scratch.
    """
    cdef WorkspaceOwner owner = borrow(wanted.map)
    cdef const Grid* grid = &owner.work.grid
    cdef uint8_t[:, ::1] memory = field.view("u1")
    cdef place_t origin = 0
    cdef Ends targets = wanted.query.targets
    cdef Query query = new_query(Ends(&origin, 1), targets, field_output(field.itemsize))
    cdef Py_ssize_t i, j
    if backward:
        query.sources, query.targets = Ends(NULL, 0), query.sources
    query.field, owner.work.poll.cancelled = &memory[0, 0], &cancelled[0]
    with nogil:
        for i in range(origins.shape[0]):
            origin = place_at(origins[i, 0], origins[i, 1])
            fill_field(&owner.work, &query)
            for j in range(others.shape[0]):
                out[i, j] = cost_in(grid, &query, others[j, 0] * grid.cols + others[j, 1])
            worked(&owner.work.poll, others.shape[0])
    give_back(wanted.map, owner)
