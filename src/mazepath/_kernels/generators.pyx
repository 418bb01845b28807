"""Perfect mazes: random spanning trees of a lattice of rooms, carved into a grid of walls.

Rooms are the cells at odd rows and odd columns. Positions here are flat indices into the grid.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from mazepath._kernels.base.disjoint_sets cimport join_sets
from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_pop, stack_push, stack_top

import numpy as np

cdef enum:
    OPEN = 0
    WALL = 1
    OUTER_WALL = 2  # only while carving
    WALKED = 4      # plus the side by which Wilson's walk last left the room


@cython.final
cdef class Carver:
    cdef object grid
    cdef uint8_t* cells
    cdef Py_ssize_t rows, cols, width
    cdef Py_ssize_t[4] sides
    cdef uint64_t state
    cdef Stack stack
    cdef Poll poll

    def __init__(self, Py_ssize_t rows, Py_ssize_t cols, uint64_t seed):
        self.grid = np.full((2 * rows + 1, 2 * cols + 1), WALL, np.uint8)
        self.set_outer_wall(OUTER_WALL)
        cdef uint8_t[:, ::1] cells = self.grid
        self.cells = &cells[0, 0]
        self.rows, self.cols, self.width = rows, cols, cells.shape[1]
        self.sides[:] = [-self.width, 1, self.width, -1]
        self.state = seed
        self.poll = new_poll()

    def __dealloc__(self):
        stack_free(&self.stack)

    cdef set_outer_wall(self, int value):
        self.grid[:: self.grid.shape[0] - 1, :] = self.grid[:, :: self.grid.shape[1] - 1] = value

    def finish(self):
        self.set_outer_wall(WALL)
        return self.grid

    cdef inline uint32_t random_bits(self) noexcept nogil:
        # SplitMix64 (Steele, Lea and Flood, 2014): integers only, so the same everywhere.
        self.state += 0x9E3779B97F4A7C15ULL
        cdef uint64_t mixed = (self.state ^ self.state >> 30) * 0xBF58476D1CE4E5B9ULL
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
        return (mixed ^ mixed >> 31) >> 32

    cdef inline uint32_t below(self, uint32_t bound) noexcept nogil:
        # Multiply, and reject the few products that would favour some results (Lemire, 2019).
        cdef uint64_t product = <uint64_t>self.random_bits() * bound
        while <uint32_t>product < bound and <uint32_t>product < (0u - bound) % bound:
            product = <uint64_t>self.random_bits() * bound
        return product >> 32

    cdef inline Py_ssize_t room(self, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
        return (2 * row + 1) * self.width + 2 * col + 1

    cdef Py_ssize_t open_random_room(self) noexcept nogil:
        cdef Py_ssize_t row = self.below(self.rows)
        cdef Py_ssize_t room = self.room(row, self.below(self.cols))
        self.cells[room] = OPEN
        return room

    def backtracker(self):
        """Depth first on the stack, into a random unvisited neighbour."""
        cdef Py_ssize_t[4] choices
        cdef Py_ssize_t room, side
        cdef int i, count
        with nogil:
            stack_push(&self.stack, self.open_random_room())
            while self.stack.size:
                worked(&self.poll, 1)
                room, count = stack_top(&self.stack), 0
                for i in range(4):
                    side = choices[count] = self.sides[i]
                    if self.cells[room + side] != OUTER_WALL:
                        count += self.cells[room + 2 * side] == WALL
                if count:
                    side = choices[self.below(count)]
                    self.cells[room + side] = self.cells[room + 2 * side] = OPEN
                    stack_push(&self.stack, room + 2 * side)
                else:
                    stack_pop(&self.stack)

    def kruskal(self):
        """Take the inner walls in random order, and open those between rooms not yet joined."""
        cdef int32_t[::1] sets = np.arange(self.rows * self.cols, dtype=np.int32)
        cdef Py_ssize_t wall, row, col
        self.grid[1::2, 1::2] = OPEN
        with nogil:
            self.stack_inner_walls()
            while self.stack.size:
                wall = self.pop_random()
                row, col = wall // self.width, wall % self.width
                if join_sets(
                    &sets[0],
                    (row - 1) // 2 * self.cols + (col - 1) // 2,
                    row // 2 * self.cols + col // 2,
                ):
                    self.cells[wall] = OPEN

    def wilson(self):
        """Join each room to the tree by a random walk with its loops erased: a uniform tree."""
        cdef Py_ssize_t row, col, room, side
        cdef int i
        with nogil:
            self.open_random_room()
            for row in range(self.rows):
                for col in range(self.cols):
                    room = self.room(row, col)
                    while self.cells[room] != OPEN:
                        worked(&self.poll, 1)
                        i = self.random_bits() & 3
                        if self.cells[room + self.sides[i]] != OUTER_WALL:
                            self.cells[room] = WALKED + i
                            room += 2 * self.sides[i]
                    room = self.room(row, col)
                    while self.cells[room] != OPEN:
                        side = self.sides[self.cells[room] - WALKED]
                        self.cells[room] = self.cells[room + side] = OPEN
                        room += 2 * side

    def open_walls(self, Py_ssize_t count):
        """Open `count` of the remaining walls between rooms."""
        cdef Py_ssize_t _
        with nogil:
            self.stack_inner_walls()
            for _ in range(count):
                self.cells[self.pop_random()] = OPEN

    cdef int stack_inner_walls(self) except -1 nogil:
        cdef Py_ssize_t row, col, wall
        cdef int side
        for row in range(self.rows):
            for col in range(self.cols):
                worked(&self.poll, 1)
                for side in range(2):
                    wall = self.room(row, col) + self.sides[side]
                    if self.cells[wall] == WALL:
                        stack_push(&self.stack, wall)
        return 0

    cdef inline Py_ssize_t pop_random(self) except -1 nogil:
        cdef Py_ssize_t chosen = self.below(self.stack.size), item = self.stack.items[chosen]
        worked(&self.poll, 1)
        self.stack.items[chosen] = stack_top(&self.stack)
        stack_pop(&self.stack)
        return item
