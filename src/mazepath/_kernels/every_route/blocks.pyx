"""Reduce a maze to the chain of biconnected blocks that every route passes through.

    start --- (block) --- (block)(block) --- goal

Tarjan's depth-first search, run from the goal, finishes the blocks in that order. In each, a
corridor becomes one edge between junctions; junction 0 is the way in, and 1 the way out. A
run of bridges becomes a block with one edge.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_pop, stack_push, stack_top
from mazepath._kernels.grid.bit_grid cimport Grid, exit_headings, index_of, take_heading
from mazepath._kernels.grid.grid_map cimport GridMap
from mazepath._kernels.grid.places cimport cell_of, heading_of, opposite, place_t, step
from mazepath._kernels.route cimport route_cost, take_cells, write_cells
from mazepath._kernels.search.query cimport MapQuery, goal_of, start_of

import numpy as np

cdef enum:
    # The columns of the table of edges.
    TAIL, HEAD, STEPS, TAIL_HEADING, HEAD_HEADING, FIRST_CELL, COLUMNS

cdef enum:
    # A cell's mark is 0 until it is met, then its time of discovery, and at last FINISHED.
    # While its block is being contracted it is CORRIDOR, or JUNCTION minus its number.
    CORRIDOR = -1
    JUNCTION = -2
    FINISHED = 0x7FFFFFFF


@cython.final
cdef class Chain:
    """The ends must differ. Raises OverflowError rather than keep over `most_items` integers."""

    cdef GridMap grid_map
    cdef const Grid* grid
    cdef int32_t* marks
    cdef Poll poll
    cdef Py_ssize_t most_items
    cdef place_t start, way_in
    cdef bint ends_in_bridge
    cdef Stack path, lows, unassigned
    cdef Stack edge_rows, cells, first_edges

    def __init__(self, MapQuery query not None, Py_ssize_t most_items):
        cdef GridMap grid_map = query.map
        cdef int32_t[:, ::1] marks = np.zeros((grid_map.grid.rows, grid_map.grid.cols), np.int32)
        cdef place_t root = goal_of(&query.query)
        self.grid_map, self.grid, self.marks = grid_map, &grid_map.grid, &marks[0, 0]
        self.poll, self.most_items = new_poll(), most_items
        self.start = self.way_in = start_of(&query.query)
        with nogil:
            self.find_blocks(root)
            stack_push(&self.first_edges, self.edge_rows.size // COLUMNS)
            self.free_search()

    cdef void free_search(self) noexcept nogil:
        stack_free(&self.path)
        stack_free(&self.lows)
        stack_free(&self.unassigned)

    def __dealloc__(self):
        self.free_search()
        stack_free(&self.edge_rows)
        stack_free(&self.cells)
        stack_free(&self.first_edges)

    cdef inline int32_t* mark(self, place_t place) noexcept nogil:
        return self.marks + index_of(self.grid, place)

    cdef int check_progress(self) except -1 nogil:
        if 3 * self.unassigned.size + self.edge_rows.size + self.cells.size > self.most_items:
            with gil:
                raise OverflowError
        return worked(&self.poll, 1)

    cdef int discover(self, place_t cell, int32_t time) except -1 nogil:
        self.mark(cell)[0] = time
        stack_push(&self.path, cell)
        stack_push(&self.lows, time)
        return stack_push(&self.unassigned, cell)

    cdef int find_blocks(self, place_t root) except -1 nogil:
        cdef int32_t time = 1, seen, low
        cdef int heading = 0
        cdef unsigned choices
        cdef place_t cell
        self.discover(root, time)
        while True:
            self.check_progress()
            cell, low = cell_of(stack_top(&self.path)), stack_top(&self.lows)
            choices, seen = exit_headings(self.grid, cell) & 0xFF << heading, FINISHED
            while choices and seen:
                low = min(low, seen)
                heading = take_heading(&choices)
                seen = self.mark(cell + step(heading))[0]
            if not seen:
                self.path.items[self.path.size - 1] = cell + heading
                self.lows.items[self.lows.size - 1] = low
                time, cell, heading = time + 1, cell + step(heading), 0
                self.discover(cell, time)
                continue
            low = min(low, seen)
            stack_pop(&self.path)
            stack_pop(&self.lows)
            if self.path.size == 0:
                return 0
            self.lows.items[self.lows.size - 1] = min(stack_top(&self.lows), low)
            heading = heading_of(stack_top(&self.path)) + 1
            if low >= self.mark(stack_top(&self.path))[0]:
                self.finish_block(cell, cell_of(stack_top(&self.path)))

    cdef int finish_block(self, place_t first, place_t way_out) except -1 nogil:
        """The block is `way_out`, and the unassigned cells from `first` on."""
        cdef Py_ssize_t i, begin = self.unassigned.size - 1
        cdef int32_t time_out = self.mark(way_out)[0]
        while self.unassigned.items[begin] != first:
            begin -= 1
        if self.mark(first)[0] <= self.mark(self.way_in)[0]:
            if begin == self.unassigned.size - 1:
                self.add_bridge(way_out)
            else:
                stack_push(&self.unassigned, way_out)
                self.contract(self.unassigned.items + begin, self.unassigned.size - begin, way_out)
                stack_pop(&self.unassigned)
                self.mark(way_out)[0] = time_out
            self.way_in = way_out
        for i in range(begin, self.unassigned.size):
            self.mark(self.unassigned.items[i])[0] = FINISHED
        self.unassigned.size = begin
        return 0

    cdef int begin_edge(self, int tail, place_t cell, int heading) except -1 nogil:
        cdef int64_t[COLUMNS] row = [tail, 1, 0, heading, 0, self.cells.size]
        cdef int i
        for i in range(COLUMNS):
            stack_push(&self.edge_rows, row[i])
        return stack_push(&self.cells, cell)

    cdef inline int64_t* last_edge(self) noexcept nogil:
        return self.edge_rows.items + self.edge_rows.size - COLUMNS

    cdef int add_bridge(self, place_t way_out) except -1 nogil:
        if not self.ends_in_bridge:
            stack_push(&self.first_edges, self.edge_rows.size // COLUMNS)
            self.begin_edge(0, self.way_in, 0)
            self.ends_in_bridge = True
        self.last_edge()[STEPS] += 1
        return stack_push(&self.cells, way_out)

    cdef unsigned block_headings(self, place_t cell) noexcept nogil:
        cdef unsigned inside = 0, choices = exit_headings(self.grid, cell)
        cdef int heading
        while choices:
            heading = take_heading(&choices)
            inside |= (self.mark(cell + step(heading))[0] < 0) << heading
        return inside

    cdef int contract(self, const place_t* cells, Py_ssize_t size, place_t way_out) except -1 nogil:
        cdef int32_t junctions = 2
        cdef unsigned choices
        cdef Py_ssize_t i
        for i in range(size):
            self.mark(cells[i])[0] = CORRIDOR
        self.mark(self.way_in)[0], self.mark(way_out)[0] = JUNCTION, JUNCTION - 1
        for i in range(size):
            worked(&self.poll, 1)
            choices = self.block_headings(cells[i])
            take_heading(&choices)
            take_heading(&choices)
            if choices and self.mark(cells[i])[0] == CORRIDOR:
                self.mark(cells[i])[0] = JUNCTION - junctions
                junctions += 1
        stack_push(&self.first_edges, self.edge_rows.size // COLUMNS)
        self.ends_in_bridge = False
        for i in range(size):
            choices = self.block_headings(cells[i]) if self.mark(cells[i])[0] != CORRIDOR else 0
            while choices:
                self.follow_corridor(cells[i], take_heading(&choices))
        return 0

    cdef int follow_corridor(self, place_t cell, int heading) except -1 nogil:
        cdef unsigned choices
        self.begin_edge(JUNCTION - self.mark(cell)[0], cell, heading)
        cdef int64_t* edge = self.last_edge()
        while True:
            self.check_progress()
            cell += step(heading)
            stack_push(&self.cells, cell)
            edge[STEPS] += 1
            if self.mark(cell)[0] != CORRIDOR:
                break
            choices = self.block_headings(cell) & ~(1u << opposite(heading))
            heading = take_heading(&choices)
        edge[HEAD], edge[HEAD_HEADING] = JUNCTION - self.mark(cell)[0], opposite(heading)
        if edge[HEAD] < edge[TAIL]:  # each corridor is walked from both ends
            self.cells.size = edge[FIRST_CELL]
            self.edge_rows.size -= COLUMNS
        return 0

    def tables(self):
        """Return the edges, where each block's begin, and the cell at which each edge begins."""
        edges = copied(&self.edge_rows).reshape(-1, COLUMNS)
        cdef int32_t[:, ::1] tails = np.empty((len(edges), 2), np.int32)
        cdef Py_ssize_t i
        for i in range(tails.shape[0]):
            write_cells(
                self.cells.items + self.edge_rows.items[i * COLUMNS + FIRST_CELL], 1, &tails[i, 0]
            )
        return edges, copied(&self.first_edges), tails.base

    def cells_along(self, Py_ssize_t begin, Py_ssize_t end):
        """Return the cells of a range of edges, one edge after another, each with both its ends."""
        cdef const int64_t* last = self.edge_rows.items + (end - 1) * COLUMNS
        cdef Py_ssize_t first = self.edge_rows.items[begin * COLUMNS + FIRST_CELL]
        cdef Py_ssize_t count = last[FIRST_CELL] + last[STEPS] + 1 - first
        cdef int32_t[:, ::1] cells = np.empty((count, 2), np.int32)
        write_cells(self.cells.items + first, count, &cells[0, 0])
        return cells.base

    def trace(self, const uint8_t[::1] used not None):
        """Return the (cells, cost) of the route that takes just these edges."""
        cdef Py_ssize_t block
        cdef Stack route = Stack(NULL, 0, 0)
        cdef int64_t[::1] links = np.zeros(len(used) + 1, np.int64)
        try:
            stack_push(&route, self.start)
            for block in range(self.first_edges.size - 1):
                self.trace_block(block, &used[0], &links[0], &route)
            cost = route_cost(self.grid, route.items, route.size)
            return take_cells(&route), cost
        finally:
            stack_free(&route)

    cdef int trace_block(
        self, Py_ssize_t block, const uint8_t* used, int64_t* links, Stack* route
    ) except -1 nogil:
        """A junction's link is the XOR of its used edges, so one edge gives the other."""
        cdef Py_ssize_t i, number, junction = 0
        cdef const int64_t* edge
        cdef bint forward
        for number in range(self.first_edges.items[block], self.first_edges.items[block + 1]):
            if used[number]:
                links[self.edge_rows.items[number * COLUMNS + TAIL]] ^= number
                links[self.edge_rows.items[number * COLUMNS + HEAD]] ^= number
        number = 0
        while junction != 1:
            number, links[junction] = number ^ links[junction], 0
            edge = self.edge_rows.items + number * COLUMNS
            forward = edge[TAIL] == junction
            for i in range(1, edge[STEPS] + 1):
                stack_push(
                    route, self.cells.items[edge[FIRST_CELL] + (i if forward else edge[STEPS] - i)]
                )
            junction = edge[HEAD] if forward else edge[TAIL]
        links[1] = 0
        return 0


cdef copied(const Stack* stack):
    array = np.empty(stack.size, np.int64)
    cdef int64_t[::1] items = array
    cdef Py_ssize_t i
    for i in range(stack.size):
        items[i] = stack.items[i]
    return array
