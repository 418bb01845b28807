"""A grid of walls in which a maze is being carved, and the steps that the algorithms share.

Rooms are the cells at odd rows and odd columns, and a door is the cell between two rooms. Both
are named by their flat index into the grid. Sides are numbered clockwise from north, and then
come the floors before and after. In 3-D, rooms lie in odd planes. The rows of rooms, counted on
from floor to floor, are lines.
"""

from libc.stdint cimport uint8_t, uint64_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.base.stack cimport Stack, stack_pop, stack_push, stack_top
from mazepath._kernels.generators.splitmix cimport random_below
from mazepath._kernels.grid.places cimport col_of, place_at, place_t, row_of

cdef enum:
    OPEN = 0
    WALL = 1
    # Only while carving, and only in rooms:
    FRESH = 2
    FRONTIER = 3  # next to Prim's tree
    WALKED = 4    # plus the side by which Wilson's walk last left

cdef struct Carver:
    uint8_t* cells
    Py_ssize_t lines, rows, cols  # of rooms
    Py_ssize_t width, plane, size  # in cells; in 2-D a plane is 0
    const Py_ssize_t* sides  # from a room to each of its doors
    uint64_t random
    Stack* stack
    Poll* poll


cdef inline Py_ssize_t room_at(
    const Carver* carver, Py_ssize_t line, Py_ssize_t col
) noexcept nogil:
    cdef Py_ssize_t floor = line // carver.rows if carver.plane else 0
    cdef Py_ssize_t row = line - floor * carver.rows
    return (2 * floor + 1) * carver.plane + (2 * row + 1) * carver.width + 2 * col + 1


cdef inline Py_ssize_t index_of(const Carver* carver, place_t door) noexcept nogil:
    return room_at(carver, row_of(door), col_of(door)) + carver.sides[door & 7]


cdef inline int lay_out(Carver* carver, uint8_t state) except -1 nogil:
    """Shut every door, and put every room in this state."""
    cdef Py_ssize_t line, col, first
    carver.stack.size = 0
    fill_bytes(carver.poll, carver.cells, WALL, carver.size)
    for line in range(carver.lines):
        first = room_at(carver, line, 0)
        for col in range(carver.cols):
            if col & 1023 == 0:
                worked(carver.poll, min(carver.cols, 1024))
            carver.cells[first + 2 * col] = state
    return 0


cdef inline uint8_t state_at(const Carver* carver, Py_ssize_t room) noexcept nogil:
    """Beyond the edge is WALL. To the east and west, the index wraps round onto the outer wall."""
    return carver.cells[room if <size_t>room < <size_t>carver.size else 0]


cdef inline unsigned sides_with(const Carver* carver, Py_ssize_t room, int state) noexcept nogil:
    """Return a bit for each side on which the next room is in this state."""
    cdef unsigned other_floors = 0
    if carver.plane:
        other_floors = <unsigned>(state_at(carver, room - 2 * carver.plane) == state) << 4
        other_floors |= <unsigned>(state_at(carver, room + 2 * carver.plane) == state) << 5
    return other_floors | (
        <unsigned>(state_at(carver, room - 2 * carver.width) == state)
        | <unsigned>(carver.cells[room + 2] == state) << 1
        | <unsigned>(state_at(carver, room + 2 * carver.width) == state) << 2
        | <unsigned>(carver.cells[room - 2] == state) << 3
    )


cdef inline Py_ssize_t open_random_room(Carver* carver) noexcept nogil:
    cdef Py_ssize_t line = random_below(&carver.random, carver.lines)
    cdef Py_ssize_t room = room_at(carver, line, random_below(&carver.random, carver.cols))
    carver.cells[room] = OPEN
    return room


cdef inline int stack_shut_doors(Carver* carver) except -1 nogil:
    """Stack each as a room's line, column and side: a flat index would take a division."""
    cdef Py_ssize_t line, row, col, room
    carver.stack.size = 0
    for line in range(carver.lines):
        room, row = room_at(carver, line, 0), line % carver.rows
        for col in range(carver.cols):
            worked(carver.poll, 1)
            if row > 0 and carver.cells[room - carver.width] == WALL:
                stack_push(carver.stack, place_at(line, col))
            if col + 1 < carver.cols and carver.cells[room + 1] == WALL:
                stack_push(carver.stack, place_at(line, col) + 1)
            if line > row and carver.cells[room - carver.plane] == WALL:
                stack_push(carver.stack, place_at(line, col) + 4)
            room += 2
    return 0


cdef inline place_t pop_random(Carver* carver) except -1 nogil:
    cdef Py_ssize_t chosen = random_below(&carver.random, carver.stack.size)
    cdef place_t item = carver.stack.items[chosen]
    worked(carver.poll, 1)
    carver.stack.items[chosen] = stack_top(carver.stack)
    stack_pop(carver.stack)
    return item
