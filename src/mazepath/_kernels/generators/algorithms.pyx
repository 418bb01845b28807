"""Perfect mazes, which are random spanning trees of the rooms.

Stored data: a seed keeps its maze, so no algorithm may change which numbers it draws, or when.
"""

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport free

from mazepath._kernels.base.disjoint_sets cimport join_sets
from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.memory cimport resized
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_init, stack_pop, stack_push
from mazepath._kernels.generators.carver cimport (
    FRESH, FRONTIER, OPEN, WALKED, WALL, Carver, index_of, lay_out, open_random_room, pop_random,
    room_at, sides_with, stack_shut_doors, state_at
)
from mazepath._kernels.generators.splitmix cimport random_below, random_bits
from mazepath._kernels.grid.places cimport col_of, place_at, place_t, row_of

ALGORITHMS = ("backtracker", "kruskal", "wilson", "prim", "division")

cdef enum Algorithm:
    BACKTRACKER, KRUSKAL, WILSON, PRIM, DIVISION

# For each set of sides, as bits: how many it has, and which.
cdef uint8_t[64] SIDE_COUNT
cdef uint8_t[64][6] NTH_SIDE
for _sides in range(64):
    for _side in range(6):
        if _sides >> _side & 1:
            NTH_SIDE[_sides][SIDE_COUNT[_sides]] = _side
            SIDE_COUNT[_sides] += 1


cdef inline Py_ssize_t random_side(Carver* carver, unsigned sides) noexcept nogil:
    return carver.sides[NTH_SIDE[sides][random_below(&carver.random, SIDE_COUNT[sides])]]


cdef inline int backtracker(Carver* carver) except -1 nogil:
    """Go depth first, into a random fresh neighbour."""
    cdef Py_ssize_t side, _
    cdef unsigned fresh
    lay_out(carver, FRESH)
    cdef Py_ssize_t room = open_random_room(carver)
    for _ in range(carver.lines * carver.cols - 1):
        worked(carver.poll, 1)
        fresh = sides_with(carver, room, FRESH)
        while not fresh:
            worked(carver.poll, 1)
            room = stack_pop(carver.stack)
            fresh = sides_with(carver, room, FRESH)
        stack_push(carver.stack, room)
        carver.stack.size -= SIDE_COUNT[fresh] == 1  # nothing to come back for; a branch is slower
        side = random_side(carver, fresh)
        carver.cells[room + side] = carver.cells[room + 2 * side] = OPEN
        room += 2 * side
    return 0


cdef inline int kruskal(Carver* carver, int32_t* sets) except -1 nogil:
    """Take the doors in random order, and open those between rooms not yet joined."""
    cdef Py_ssize_t room
    cdef Py_ssize_t[5] beyond = [-carver.cols, 1, 0, 0, -carver.rows * carver.cols]  # by side
    cdef place_t door
    lay_out(carver, OPEN)
    for room in range(carver.lines * carver.cols):
        worked(carver.poll, 1)
        sets[room] = room
    stack_shut_doors(carver)
    cdef Py_ssize_t i, count = carver.stack.size
    # Shuffling apart from joining lets the loads of each run ahead.
    while carver.stack.size:
        door = pop_random(carver)
        carver.stack.items[carver.stack.size] = door
    for i in range(count - 1, -1, -1):
        worked(carver.poll, 1)
        door = carver.stack.items[i]
        room = row_of(door) * carver.cols + col_of(door)
        carver.cells[index_of(carver, door)] = WALL - join_sets(sets, room, room + beyond[door & 7])
    return 0


cdef inline int wilson(Carver* carver) except -1 nogil:
    """Join each room to the tree by a random walk with its loops erased: a uniform tree."""
    cdef Py_ssize_t line, col, room, side
    cdef int way
    lay_out(carver, FRESH)
    open_random_room(carver)
    for line in range(carver.lines):
        for col in range(carver.cols):
            worked(carver.poll, 1)
            room = room_at(carver, line, col)
            while carver.cells[room] != OPEN:
                worked(carver.poll, 1)
                if carver.plane:
                    way = random_below(&carver.random, 6)
                else:
                    way = random_bits(&carver.random) & 3
                carver.cells[room], side = WALKED + way, carver.sides[way]
                if state_at(carver, room + 2 * side) != WALL:
                    room += 2 * side
            room = room_at(carver, line, col)
            while carver.cells[room] != OPEN:
                side = carver.sides[carver.cells[room] - WALKED]
                carver.cells[room] = carver.cells[room + side] = OPEN
                room += 2 * side
    return 0


cdef inline int prim(Carver* carver) except -1 nogil:
    """Grow one tree, each time by a random room next to it, through a random door."""
    cdef Py_ssize_t neighbour
    cdef unsigned fresh
    cdef int i
    lay_out(carver, FRESH)
    cdef Py_ssize_t room = open_random_room(carver)
    while True:
        fresh = sides_with(carver, room, FRESH)
        for i in range(SIDE_COUNT[fresh]):
            neighbour = room + 2 * carver.sides[NTH_SIDE[fresh][i]]
            carver.cells[neighbour] = FRONTIER
            stack_push(carver.stack, neighbour)
        if not carver.stack.size:
            return 0
        room = pop_random(carver)
        carver.cells[room + random_side(carver, sides_with(carver, room, OPEN))] = OPEN
        carver.cells[room] = OPEN


cdef inline int division(Carver* carver) except -1 nogil:
    """Cut a chamber in two across its longest side, with one door in the cut; then each part."""
    cdef Py_ssize_t top, left, floors, rows, cols, cut, door, line
    cdef place_t corner, extent
    lay_out(carver, OPEN)
    stack_chamber(carver, 0, 0, carver.lines // carver.rows, carver.rows, carver.cols)
    while carver.stack.size:
        worked(carver.poll, 1)
        floors = stack_pop(carver.stack) if carver.plane else 1
        extent = stack_pop(carver.stack)
        corner = stack_pop(carver.stack)
        top, left, rows, cols = row_of(corner), col_of(corner), row_of(extent), col_of(extent)
        line = top + carver.rows * random_below(&carver.random, floors) if floors > 1 else top
        if floors > max(rows, cols):
            cut = 1 + random_below(&carver.random, floors - 1)
            line = top + cut * carver.rows + random_below(&carver.random, rows)
            door = random_below(&carver.random, cols)
            carver.cells[room_at(carver, line, left + door) - carver.plane] = OPEN
            stack_chamber(carver, top, left, cut, rows, cols)
            stack_chamber(carver, top + cut * carver.rows, left, floors - cut, rows, cols)
        elif rows > cols or rows == cols and random_bits(&carver.random) & 1:
            cut = 1 + random_below(&carver.random, rows - 1)
            door = random_below(&carver.random, cols)
            carver.cells[room_at(carver, line + cut, left + door) - carver.width] = OPEN
            stack_chamber(carver, top, left, floors, cut, cols)
            stack_chamber(carver, top + cut, left, floors, rows - cut, cols)
        else:
            cut = 1 + random_below(&carver.random, cols - 1)
            door = random_below(&carver.random, rows)
            carver.cells[room_at(carver, line + door, left + cut) - 1] = OPEN
            stack_chamber(carver, top, left, floors, rows, cut)
            stack_chamber(carver, top, left + cut, floors, rows, cols - cut)
    return 0


cdef inline int stack_chamber(
    Carver* carver, Py_ssize_t top, Py_ssize_t left, Py_ssize_t floors, Py_ssize_t rows,
    Py_ssize_t cols
) except -1 nogil:
    if floors * rows * cols > 1:
        stack_push(carver.stack, place_at(top, left))
        stack_push(carver.stack, place_at(rows, cols))
        if carver.plane:
            stack_push(carver.stack, floors)
    return 0


cdef int carve_one(
    Carver carver, Algorithm algorithm, int32_t* sets, Py_ssize_t loops
) except -1 nogil:
    """The carver is a copy, so that the compiler can tell that no write to a cell changes it."""
    cdef Py_ssize_t _
    if algorithm == BACKTRACKER:
        backtracker(&carver)
    elif algorithm == KRUSKAL:
        kruskal(&carver, sets)
    elif algorithm == WILSON:
        wilson(&carver)
    elif algorithm == PRIM:
        prim(&carver)
    else:
        division(&carver)
    if loops:
        stack_shut_doors(&carver)
        for _ in range(loops):
            carver.cells[index_of(&carver, pop_random(&carver))] = OPEN
    return 0


def carve(
    grids,
    const uint64_t[::1] states not None,
    str name,
    Py_ssize_t loops,
    const uint8_t[::1] cancelled=None,
):
    """Make a maze in each grid, from its stream's first state, and open `loops` more doors.

    `grids` is a C-contiguous uint8 stack of 2-D or 3-D grids.
    """
    cdef Algorithm algorithm = ALGORITHMS.index(name)
    cdef Py_ssize_t i, height = grids.shape[grids.ndim - 2], width = grids.shape[grids.ndim - 1]
    cdef Py_ssize_t planes = grids.shape[1] if grids.ndim == 4 else 1
    cdef Py_ssize_t plane = height * width if planes > 1 else 0
    cdef Py_ssize_t[6] sides = [-width, 1, width, -1, -plane, plane]
    cdef uint8_t[:, ::1] cells = grids.reshape(len(grids), planes * height * width)
    cdef Poll poll = new_poll()
    cdef Stack stack
    cdef int32_t* sets = NULL
    cdef Carver carver = Carver(
        NULL, max(planes // 2, 1) * (height // 2), height // 2, width // 2, width, plane,
        cells.shape[1], &sides[0], 0, &stack, &poll
    )
    stack_init(&stack)
    if cancelled is not None:
        poll.cancelled = &cancelled[0]
    try:
        with nogil:
            if algorithm == KRUSKAL:
                sets = <int32_t*>resized(NULL, carver.lines * carver.cols, sizeof(int32_t))
            for i in range(cells.shape[0]):
                carver.cells, carver.random = &cells[i, 0], states[i]
                carve_one(carver, algorithm, sets, loops)
    finally:
        stack_free(&stack)
        free(sets)
