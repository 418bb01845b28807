from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.math cimport INFINITY
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport stack_free
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.index.heap cimport pop, push, reserve
from mazepath._kernels.index.ledger cimport bytes_in, discard, fitted, grown
from mazepath._kernels.index.lines cimport is_set, look_around, reading_order, spot_of
from mazepath._kernels.index.tables cimport Arc, Index, Tables, index_on
from mazepath._kernels.index.weights cimport line_weight


cdef void free_climb(Climb* climb) noexcept nogil:
    discard(&climb.ledger, climb.visits)
    discard(&climb.ledger, climb.visit_of)
    discard(&climb.ledger, climb.waiting.items)
    stack_free(&climb.seen)


cdef inline int make_room(Climb* climb, Py_ssize_t visits) except -1 nogil:
    cdef Py_ssize_t size = (climb.count + 1 + visits) * sizeof(Visit)
    climb.visits = <Visit*>grown(&climb.ledger, climb.visits, size)
    return reserve(&climb.ledger, &climb.waiting, visits)


cdef inline int forget(Climb* climb, Py_ssize_t nodes) except -1 nogil:
    cdef Py_ssize_t i, size = nodes * sizeof(int32_t)
    for i in range(1, climb.count + 1):
        climb.visit_of[climb.visits[i].node] = 0
    climb.count = climb.waiting.size = 0
    climb.ledger.limit = PY_SSIZE_T_MAX
    if bytes_in(climb.visit_of) < size:
        climb.visit_of = <int32_t*>memset(fitted(&climb.ledger, climb.visit_of, size), 0, size)
    make_room(climb, 1)
    climb.visits[0].weight = INFINITY
    return 0


cdef inline void offer(Climb* climb, const Index* index, Arc way, int32_t parent) noexcept nogil:
    """The weight of `way` counts from the end."""
    cdef int32_t number = climb.visit_of[way.node]
    if way.weight < climb.visits[number].weight:
        if number == 0:
            climb.count += 1
            climb.visit_of[way.node] = number = climb.count
            if way.node >= index.labelled:
                # Arcs lead to lower numbers, so the highest that waits can get no better.
                push(&climb.waiting, -way.node, number)
        climb.visits[number] = Visit(way.weight, way.weight, way.node, parent, way.trail)


cdef inline int join(Workspace* work, Climb* climb, place_t end) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef const Index* index = index_on(grid)
    cdef const Tables* tables = &index.tables
    cdef Py_ssize_t i
    cdef place_t there
    cdef int32_t node
    if is_set(tables.node_bits, spot_of(grid, end)):
        node = tables.numbers[reading_order(tables, spot_of(grid, end))]
        offer(climb, index, Arc(0, node, 0), 0)
        return 0
    worked(&work.poll, look_around(grid, tables, end, &climb.seen))
    make_room(climb, climb.seen.size)
    for i in range(climb.seen.size):
        there = climb.seen.items[i]
        node = tables.numbers[reading_order(tables, spot_of(grid, there))]
        offer(climb, index, Arc(line_weight(grid, index, end, there), node, 0), 0)
    return 0


cdef int climb_from(Workspace* work, Climb* climb, place_t end) except -1 nogil:
    cdef const Index* index = index_on(&work.grid)
    cdef const Arc* arcs
    cdef Py_ssize_t i, count
    cdef int32_t number
    cdef Visit below
    cdef Arc arc
    forget(climb, index.nodes)
    join(work, climb, end)
    while climb.waiting.size:
        number = pop(&climb.waiting).item
        below = climb.visits[number]
        arcs = index.tables.arcs + index.tables.first_arc[below.node]
        count = index.tables.first_arc[below.node + 1] - index.tables.first_arc[below.node]
        make_room(climb, count)
        for i in range(count):
            arc = arcs[i]
            offer(climb, index, Arc(below.weight + arc.weight, arc.node, arc.trail), number)
        worked(&work.poll, 1 + count)
    return 0
