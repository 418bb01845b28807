"""Join one end of a query to the graph, and climb the hierarchy as far as the labels."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from mazepath._kernels.base.calendar_queue cimport heap_pop, heap_push
from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.heap cimport Entry
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.index.lines cimport is_set, look_around, reading_order, spot_of
from mazepath._kernels.index.tables cimport Arc, Index, Tables, index_on
from mazepath._kernels.index.weights cimport line_weight
from mazepath._kernels.search.planes cimport Plane, begin_filling, growing_memory, note
from mazepath._kernels.search.workspace cimport Workspace, can_undo, end_filling


cdef struct Visit:
    double weight
    double bound  # no route between the ends by way of this visit weighs less
    int32_t node
    int32_t parent  # the visit below, or 0 for a node that the end sees
    int32_t trail   # from there

cdef struct Climb:
    Visit* visits  # from 1; visit 0 has infinite weight
    Py_ssize_t count
    int32_t* visit_of  # each node, or 0
    int side  # which of the workspace's planes hold those


cdef inline int make_room(Workspace* work, Climb* climb, Py_ssize_t visits) except -1 nogil:
    cdef Py_ssize_t size = (climb.count + 1 + visits) * sizeof(Visit)
    climb.visits = <Visit*>growing_memory(&work.planes.spare[climb.side], size)
    return 0


cdef inline int forget_visits(Workspace* work, Climb* climb, Py_ssize_t nodes) except -1 nogil:
    cdef Plane* plane = &work.planes.visit_numbers[climb.side]
    cdef Py_ssize_t i, size = (nodes + 1) * sizeof(int32_t)
    if can_undo(work, plane):
        for i in range(plane.log.size):
            (<int32_t*>plane.data)[plane.log.items[i]] = 0
        plane.log.size = 0
    else:
        begin_filling(plane, size, 64 + nodes // 16)
        fill_bytes(&work.poll, plane.data, 0, size)
        end_filling(work, plane)
    climb.visit_of, climb.count, work.calendar.heap_size = <int32_t*>plane.data, 0, 0
    make_room(work, climb, 63)
    climb.visits[0].weight = INFINITY
    return 0


cdef inline int reach(Workspace* work, Climb* climb, Arc way, int32_t parent) except -1 nogil:
    """Offer a way to a node, whose weight counts from the end."""
    cdef int32_t number = climb.visit_of[way.node]
    if way.weight < climb.visits[number].weight:
        if number == 0:
            climb.count += 1
            note(&work.planes.visit_numbers[climb.side].log, way.node)
            climb.visit_of[way.node] = number = climb.count
            if way.node >= index_on(&work.grid).labelled:
                # Arcs lead to lower numbers, so the highest that waits can get no better.
                heap_push(&work.calendar, Entry(-way.node, number))
        climb.visits[number] = Visit(way.weight, way.weight, way.node, parent, way.trail)
    return 0


cdef inline int join(Workspace* work, Climb* climb, place_t end) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef const Index* index = index_on(grid)
    cdef const Tables* tables = &index.tables
    cdef Stack* seen = &work.stacks.spare[0]
    cdef Py_ssize_t i
    cdef int32_t node
    if is_set(tables.node_bits, spot_of(grid, end)):
        node = tables.numbers[reading_order(tables, spot_of(grid, end))]
        return reach(work, climb, Arc(0, node, 0), 0)
    worked(&work.poll, look_around(grid, tables, end, seen))
    make_room(work, climb, seen.size)
    for i in range(seen.size):
        node = tables.numbers[reading_order(tables, spot_of(grid, seen.items[i]))]
        reach(work, climb, Arc(line_weight(grid, index, end, seen.items[i]), node, 0), 0)
    return 0


cdef inline int climb_from(Workspace* work, Climb* climb, int side, place_t end) except -1 nogil:
    cdef const Index* index = index_on(&work.grid)
    cdef const Arc* arcs
    cdef Py_ssize_t i, count
    cdef int32_t number
    cdef Visit below
    cdef Arc arc
    climb.side = side
    forget_visits(work, climb, index.nodes)
    join(work, climb, end)
    while work.calendar.heap_size:
        number = heap_pop(&work.calendar).item
        below = climb.visits[number]
        arcs = index.tables.arcs + index.tables.first_arc[below.node]
        count = index.tables.first_arc[below.node + 1] - index.tables.first_arc[below.node]
        make_room(work, climb, count)
        for i in range(count):
            arc = arcs[i]
            reach(work, climb, Arc(below.weight + arc.weight, arc.node, arc.trail), number)
        worked(&work.poll, 1 + count)
    return 0
