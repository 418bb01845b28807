"""Dijkstra's algorithm with totals that are never rounded, for costs of very different sizes.

A total is a big count (see base/big_counts.pxd) of the last bit of the cheapest step. An entry
in the binary heap is a place, with the heading by which it was reached, and then its total.
"""

from libc.math cimport frexp, ldexp
from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy, memset

from mazepath._kernels.base.big_counts cimport add_limbs, is_less
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport Stack, stack_reserve
from mazepath._kernels.grid.bit_grid cimport (
    Grid, bit_of, cheapest_step, dearest_route, fresh_headings, has_bit, index_of, spreading_cost,
    take_heading
)
from mazepath._kernels.grid.places cimport cell_of, place_t, step, way_back
from mazepath._kernels.search.cell_values cimport cell_ways, cross_off, fresh_cells, still_fresh
from mazepath._kernels.search.descent cimport follow_ways
from mazepath._kernels.search.query cimport Ends, Query, is_among, start_of
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    MANTISSA_BITS = 53
    WIDEST_ENTRY = 40  # words: float64 spans about 2,200 bits

cdef struct Exact:
    Stack* heap
    Py_ssize_t limbs
    int unit  # totals count in units of two to this power


cdef inline int exponent_of(double value) noexcept nogil:
    cdef int exponent
    frexp(value, &exponent)
    return exponent


cdef inline void add_cost(const Exact* exact, uint64_t* total, double cost) noexcept nogil:
    cdef int exponent = exponent_of(cost) - MANTISSA_BITS, shift = exponent - exact.unit
    cdef uint64_t mantissa = <uint64_t>ldexp(cost, -exponent)
    cdef uint64_t[WIDEST_ENTRY] term
    memset(term, 0, (exact.limbs + 1) * sizeof(uint64_t))
    term[shift >> 6] = mantissa << (shift & 63)
    term[(shift >> 6) + 1] = mantissa >> 1 >> (63 - (shift & 63))
    add_limbs(total, term, exact.limbs)


cdef inline uint64_t* entry_at(const Exact* exact, Py_ssize_t position) noexcept nogil:
    return <uint64_t*>exact.heap.items + position * (1 + exact.limbs)


cdef inline bint is_cheaper(
    const Exact* exact, const uint64_t* a, const uint64_t* b
) noexcept nogil:
    return is_less(a + 1, b + 1, exact.limbs)


cdef inline void copy_entry(const Exact* exact, uint64_t* to, const uint64_t* entry) noexcept nogil:
    memcpy(to, entry, (1 + exact.limbs) * sizeof(uint64_t))


cdef inline int push_entry(Exact* exact, const uint64_t* entry) except -1 nogil:
    cdef Py_ssize_t hole = exact.heap.size // (1 + exact.limbs)
    stack_reserve(exact.heap, 1 + exact.limbs)
    exact.heap.size += 1 + exact.limbs
    while hole and is_cheaper(exact, entry, entry_at(exact, (hole - 1) >> 1)):
        copy_entry(exact, entry_at(exact, hole), entry_at(exact, (hole - 1) >> 1))
        hole = (hole - 1) >> 1
    copy_entry(exact, entry_at(exact, hole), entry)
    return 0


cdef inline void pop_entry(Exact* exact, uint64_t* least) noexcept nogil:
    exact.heap.size -= 1 + exact.limbs
    cdef Py_ssize_t hole = 0, child = 1, size = exact.heap.size // (1 + exact.limbs)
    copy_entry(exact, least, entry_at(exact, 0))
    while child < size:
        child += is_cheaper(exact, entry_at(exact, child + 1), entry_at(exact, child))
        if not is_cheaper(exact, entry_at(exact, child), entry_at(exact, size)):
            break
        copy_entry(exact, entry_at(exact, hole), entry_at(exact, child))
        hole, child = child, 2 * child + 1
    if size:
        copy_entry(exact, entry_at(exact, hole), entry_at(exact, size))


cdef inline int exact_dijkstra(
    Workspace* work, Ends origins, bint backward, place_t target, uint8_t* ways
) except -1 nogil:
    """Write each cell's way back to the origins, as far as `target`, which may be NOWHERE.

    If `backward`, routes are priced towards the origins.
    """
    cdef Exact exact = Exact(&work.stacks.spare[0], 0, 0)
    cdef const Grid* grid = &work.grid
    cdef uint8_t* unsettled = fresh_cells(work, 0)
    cdef uint64_t[WIDEST_ENTRY] least, offer
    cdef unsigned choices
    cdef place_t cell
    cdef Py_ssize_t i
    cdef int heading
    exact.unit = exponent_of(cheapest_step(grid)) - MANTISSA_BITS - 1
    exact.limbs = 1 + (exponent_of(dearest_route(grid)) - exact.unit) // 64
    exact.heap.size = 0
    memset(offer, 0, sizeof(offer))
    for i in range(origins.count):
        offer[0] = origins.places[i]
        push_entry(&exact, offer)
    while exact.heap.size:
        worked(&work.poll, exact.limbs)
        pop_entry(&exact, least)
        cell = cell_of(least[0])
        if not has_bit(unsettled, bit_of(grid, cell)):
            continue
        cross_off(work, 0, cell)
        ways[index_of(grid, cell)] = 0 if is_among(cell, origins) else way_back(least[0])
        if cell == target:
            break
        choices = fresh_headings(grid, unsettled, cell)
        while choices:
            heading = take_heading(&choices)
            copy_entry(&exact, offer, least)
            offer[0] = cell + step(heading) + heading
            add_cost(&exact, offer + 1, spreading_cost(grid, cell, heading, backward))
            push_entry(&exact, offer)
    return 0


cdef inline int exact_route(Workspace* work, const Query* query) except -1 nogil:
    exact_dijkstra(work, query.targets, True, start_of(query), cell_ways(work))
    work.route.size = 0
    if has_bit(still_fresh(work, 0), bit_of(&work.grid, start_of(query))):
        return 0
    return follow_ways(work, start_of(query), query.targets)
