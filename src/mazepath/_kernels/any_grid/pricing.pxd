"""Add up what a route costs, and write out its cells."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from mazepath._kernels.any_grid.graph cimport FORWARD, cell_t, write_cell
from mazepath._kernels.any_grid.offers cimport Offer, list_offers, total_of
from mazepath._kernels.any_grid.scratch cimport Work
from mazepath._kernels.base.interrupts cimport worked


cdef struct Price:
    double total, lost  # what rounding took from the total (Neumaier)
    double least_step


cdef inline Price no_price() noexcept nogil:
    return Price(0, 0, INFINITY)


cdef inline void add_step(Price* price, double step) noexcept nogil:
    cdef double before = price.total
    price.total += step
    price.lost += (max(before, step) - price.total) + min(before, step)
    price.least_step = min(price.least_step, step)


cdef inline double cheapest_step(Work* work, cell_t cell, cell_t to) except -1 nogil:
    """Return infinity if no step joins the two."""
    cdef Offer* offer = work.offers
    cdef Offer* end = list_offers(work.graph, FORWARD, work.graph.open, cell, 0, offer)
    cdef double least = INFINITY
    worked(&work.poll, 1 + (end - offer))
    while offer < end:
        if offer.to == to != cell:
            least = min(least, total_of(work.graph, offer))
        offer += 1
    return least


cdef inline int price_route(Work* work, Price* price) except -1 nogil:
    cdef const int64_t* cells = work.route.items
    cdef Py_ssize_t i
    price[0] = no_price()
    for i in range(1, work.route.size):
        add_step(price, cheapest_step(work, cells[i - 1], cells[i]))
    return 0


cdef inline int write_route(Work* work, int32_t* coordinates) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(work.route.size):
        worked(&work.poll, 1)
        write_cell(work.graph, work.route.items[i], coordinates + i * work.graph.axes)
    return 0
