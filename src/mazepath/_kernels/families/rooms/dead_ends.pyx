"""A route in a classic maze with few loops, by dead-end filling.

Fill the dead ends, 64 rooms at a time (filling.pxd). That leaves about one junction for a thousand
rooms (junctions.pxd). Walk the corridors between them (walkers.pxd), and run Dijkstra's algorithm
on the junctions.

If they turn out to have no loop, there is just one way through. With orthogonal moves it is then
the best whatever the costs, and it turns least. Diagonals can shorten it only by cutting corners.
"""

from libc.stdint cimport UINT32_MAX, uint32_t

from mazepath._kernels.base.calendar_queue cimport heap_pop, heap_push
from mazepath._kernels.base.heap cimport Entry
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport stack_push, stack_reserve, stack_top
from mazepath._kernels.families.rooms.filling cimport Doors, EndRooms, fill_dead_ends
from mazepath._kernels.families.rooms.junctions cimport (
    Corridor, Junction, Skeleton, find_junctions, junction_in
)
from mazepath._kernels.families.rooms.walkers cimport (
    MoveTable, fill_move_table, replay, walk_corridors
)
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.grid.room_plan cimport plan_of, rooms_at_end
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.query cimport FEWEST_TURNS, goal_of, start_of

cdef enum:
    # Past these, a search is quicker and takes less memory.
    CELLS_A_JUNCTION = 256
    CELLS_A_LOGGED_MOVE = 4
    LEAST_CELLS = 1 << 18  # that a smaller maze is allowed as if it had

cdef MoveTable MOVE_TABLE
fill_move_table(&MOVE_TABLE)


cdef int measure_junctions(
    Workspace* work, Skeleton* skeleton, const EndRooms* ends, bint to_the_last
) except -1 nogil:
    """Measure from the goal until the start is reached, or else to every junction that it joins.

    In that case, return whether they make a loop.
    """
    cdef Junction* junctions = skeleton.junctions
    cdef uint32_t first = junction_in(skeleton, ends.cells[0])
    cdef uint32_t second = junction_in(skeleton, ends.cells[ends.starts - 1])
    cdef Py_ssize_t i, spare_doors = 2  # beyond the two for each corridor of a tree
    cdef Corridor corridor
    cdef Junction* other
    cdef Entry least
    work.calendar.heap_size = 0
    for i in range(ends.starts, ends.count):
        junctions[junction_in(skeleton, ends.cells[i])].distance = 0
        heap_push(&work.calendar, Entry(0, junction_in(skeleton, ends.cells[i])))
    while work.calendar.heap_size:
        worked(&work.poll, 4)
        least = heap_pop(&work.calendar)
        if not to_the_last and (least.item == first or least.item == second):
            return False
        if least.key != junctions[least.item].distance:
            continue
        spare_doors -= 2
        for i in range(4):
            corridor = junctions[least.item].corridors[i]
            other = junctions + (corridor.to >> 2)
            spare_doors += other != junctions
            if junctions[least.item].distance + corridor.rooms < other.distance:
                other.distance = junctions[least.item].distance + corridor.rooms
                other.door_to_goal = corridor.to & 3
                heap_push(&work.calendar, Entry(other.distance, corridor.to >> 2))
    return to_the_last and spare_doors > 0


cdef int write_route(
    Workspace* work, const Query* query, const Skeleton* skeleton, const EndRooms* ends
) except -1 nogil:
    cdef const Junction* at = skeleton.junctions + junction_in(skeleton, ends.cells[0])
    cdef place_t room = ends.cells[0], other = ends.cells[ends.starts - 1]
    cdef Corridor corridor
    if skeleton.junctions[junction_in(skeleton, other)].distance < at.distance:
        room, at = other, skeleton.junctions + junction_in(skeleton, other)
    if at.distance == UINT32_MAX:
        return 0
    stack_reserve(&work.route, 2 * <Py_ssize_t>at.distance + 16)
    if room != start_of(query):
        stack_push(&work.route, start_of(query))
    stack_push(&work.route, room)
    while at.distance:
        corridor = at.corridors[at.door_to_goal]
        replay(&MOVE_TABLE, skeleton.log, corridor, &work.route)
        worked(&work.poll, corridor.rooms)
        at = skeleton.junctions + (corridor.to >> 2)
    if stack_top(&work.route) != goal_of(query):
        stack_push(&work.route, goal_of(query))
    return 0


cdef int cut_corners(Workspace* work) except -1 nogil:
    """Leave out each room in which the route turns."""
    cdef place_t* cells = work.route.items
    cdef Py_ssize_t i, kept = 1, last = work.route.size - 1
    cdef place_t cell, before = cells[0]
    for i in range(1, last):
        cell = cells[kept] = cells[i]
        kept += cell - before == cells[i + 1] - cell
        before = cell
        if i & 0xFFFF == 0:
            worked(&work.poll, 0x4000)
    cells[kept], work.route.size = cells[last], kept + 1
    return 0


cdef int dead_ends(Workspace* work, const Query* query) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef bint cuts = not only_orthogonal(grid, plan_of(grid))
    cdef bint needs_a_tree = cuts or not is_flat(grid) or query.preference == FEWEST_TURNS
    cdef Py_ssize_t cells = max(grid.rows * grid.cols, LEAST_CELLS >> query.shrink)
    cdef Skeleton skeleton
    cdef EndRooms ends
    cdef Doors doors
    ends.starts = rooms_at_end(grid, start_of(query), ends.cells)
    ends.count = ends.starts + rooms_at_end(grid, goal_of(query), ends.cells + ends.starts)
    if not 0 < ends.starts < ends.count:
        return 0
    fill_dead_ends(work, &ends, &doors)
    if (
        find_junctions(work, &doors, &ends, cells // CELLS_A_JUNCTION, &skeleton) == DECLINED
        or walk_corridors(work, &MOVE_TABLE, cells // CELLS_A_LOGGED_MOVE, &skeleton) == DECLINED
        or measure_junctions(work, &skeleton, &ends, needs_a_tree)
    ):
        return DECLINED
    write_route(work, query, &skeleton, &ends)
    return cut_corners(work) if cuts and work.route.size else 0
