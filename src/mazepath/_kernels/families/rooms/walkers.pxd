"""Walk out of every door of every junction, to find where its corridor leads.

A step depends on the one before, so one walker would spend its time waiting for memory. Sixteen
walk at once. A walker is | rooms passed: 32 | site: 32 |, and adding one entry of a table takes it
across a square of rooms. At a stop that entry is 0, so walkers need no test until their batch ends.
Each move is logged in a byte, from which the route is written later.
"""

from libc.stdint cimport int32_t, int64_t, int8_t, uint32_t, uint64_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit, prefetch, zero_bytes16
from mazepath._kernels.base.stack cimport Stack, stack_top
from mazepath._kernels.families.rooms.junctions cimport (
    STOP, Corridor, Junction, Skeleton, junction_at, site_at
)
from mazepath._kernels.grid.places cimport col_step, gap, place_t, row_step, sign, step
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.planes cimport growing_memory, plane_memory
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    LANES = 16
    BATCH = 8  # moves between looks at which walkers have stopped
    ENTRIES = 256 * 16  # a square's codes, and then a site's low four bits
    SHAPES = 1 + 4 + 12 + 24 + 24  # of moves that pass no room, one, two, three and four

cdef struct Shape:
    # The cells that a move passes, from where it begins. The last one is repeated.
    place_t offsets[8]
    int64_t count

cdef struct MoveTable:
    int64_t changes[ENTRIES]  # | change to a walker, but for its row of squares | shape: 8 |
    int8_t rows_down[ENTRIES]  # in squares
    uint8_t single_steps[4]  # their shape numbers, by heading
    Shape shapes[2][SHAPES]  # forwards and backwards
    uint8_t known[512]  # by a 1 followed by a move's headings: its shape number plus one
    int shape_count


cdef inline int shape_number(MoveTable* table, int headings, int count) noexcept nogil:
    """Return the number of the move with so many headings of two bits, making it if it is new."""
    cdef uint8_t* known = table.known + (1 << 2 * count | headings)
    cdef int i, backwards, nth
    cdef Shape* shape
    cdef place_t at
    for backwards in range(0 if known[0] else 2):
        shape, at = &table.shapes[backwards][table.shape_count], 0
        shape.count = 2 * count
        for i in range(8):
            if i < 2 * count:
                nth = count - 1 - i // 2 if backwards else i // 2
                at += step(2 * (headings >> 2 * nth & 3) ^ 4 * backwards)
            shape.offsets[i] = at
    if not known[0]:
        table.shape_count += 1
        known[0] = table.shape_count
    return known[0] - 1


cdef inline void fill_move_table(MoveTable* table) noexcept nogil:
    cdef int entry, row, col, heading, code, count, headings
    shape_number(table, 0, 0)  # so a walker that has stopped logs a zero
    for heading in range(4):
        table.single_steps[heading] = shape_number(table, heading, 1)
    for entry in range(ENTRIES):
        row, col, heading, count, headings = entry >> 3 & 1, entry >> 2 & 1, entry & 3, 0, 0
        while count < 4 and 0 <= row < 2 and 0 <= col < 2:
            code = entry >> (4 + 4 * row + 2 * col) & 3
            if code == STOP:
                break
            heading ^= code
            row, col = row + row_step(2 * heading), col + col_step(2 * heading)
            headings, count = headings | heading << 2 * count, count + 1
        table.changes[entry] = shape_number(table, headings, count) + 256 * (
            (<int64_t>count << 32) + <int32_t>site_at(0, row, col) + heading - (entry & 15)
        )
        table.rows_down[entry] = row >> 1


cdef inline void move_walkers(
    uint64_t* walkers, const uint8_t* squares, const int64_t* changes, uint8_t* log
) noexcept nogil:
    """Move each walker a batch of times. Log the number of each move's shape."""
    cdef Py_ssize_t _, lane, square
    cdef int64_t change
    for _ in range(BATCH):
        for lane in range(LANES):
            square = squares[<uint32_t>walkers[lane] >> 4]
            change = changes[16 * square + (walkers[lane] & 15)]
            log[lane] = change
            walkers[lane] += change >> 8
        log += LANES


cdef inline void record_corridor(
    Skeleton* skeleton, uint32_t source, uint64_t walker, uint32_t first, uint32_t last
) noexcept nogil:
    """Tell the junctions at both ends of the corridor that a walker has come to the end of."""
    cdef uint32_t end = junction_at(skeleton, walker & ~3), door = walker & 3 ^ 2
    cdef int32_t moves = (last - first) // LANES
    skeleton.junctions[end].unwalked &= ~(1 << door)
    skeleton.junctions[end].corridors[door] = Corridor(source, walker >> 32, last - LANES, -moves)
    skeleton.junctions[source >> 2].corridors[source & 3] = Corridor(
        4 * end + door, walker >> 32, first, moves
    )


cdef inline uint64_t leaving(const Skeleton* skeleton, uint32_t site, int door) noexcept nogil:
    """Return a walker that has just gone through this door of a room."""
    cdef Py_ssize_t row = (site >> 3 & 1) + row_step(2 * door)
    cdef Py_ssize_t col = (site >> 2 & 1) + col_step(2 * door)
    return (<uint64_t>1 << 32) + <uint32_t>((site & -16) + site_at(skeleton.pitch, row, col)) + door


cdef inline int walk_corridors(
    Workspace* work, const MoveTable* table, Py_ssize_t most_logged, Skeleton* skeleton
) except -1 nogil:
    """Fill in every junction's corridors, or decline if the log would grow too long."""
    cdef int64_t* changes = <int64_t*>plane_memory(&work.planes.spare[5], sizeof(table.changes))
    cdef int64_t row_change = 256 * 16 * skeleton.pitch
    cdef Junction* junctions = skeleton.junctions
    cdef uint64_t[LANES] walkers
    cdef uint32_t[LANES] sources, firsts  # a source is as `Corridor.to`, or 0 for an idle walker
    cdef Py_ssize_t i, lane, last, logged = 0, fetched = 0, waiting = 1
    cdef unsigned stopped, door, idle = 0
    cdef uint8_t* log = plane_memory(&work.planes.spare[4], most_logged // 4)
    for i in range(ENTRIES):
        changes[i] = table.changes[i] + table.rows_down[i] * row_change
    for lane in range(LANES):
        walkers[lane], sources[lane] = junctions[1].site, 0
    while idle < LANES:
        if logged > most_logged:
            return DECLINED
        worked(&work.poll, BATCH * LANES // 8)
        if waiting < skeleton.count:  # in a huge maze, fetch the rows that the next walkers need
            last = min(junctions[waiting].site // 16 + 64 * skeleton.pitch, fetched + 1024)
            while fetched < last:
                prefetch(skeleton.squares + fetched)
                fetched += 64
        log = growing_memory(&work.planes.spare[4], logged + BATCH * LANES)
        move_walkers(walkers, skeleton.squares, changes, log + logged)
        logged += BATCH * LANES
        stopped, idle = zero_bytes16(log + logged - LANES), 0
        while stopped:
            lane = lowest_bit(stopped)
            stopped &= stopped - 1
            last = logged - LANES + lane
            if sources[lane]:
                record_corridor(skeleton, sources[lane], walkers[lane], firsts[lane], last)
            while waiting < skeleton.count and not junctions[waiting].unwalked:
                waiting += 1
            if waiting == skeleton.count:
                sources[lane], idle = 0, idle + 1
                continue
            door = lowest_bit(junctions[waiting].unwalked)
            junctions[waiting].unwalked ^= 1 << door
            walkers[lane] = leaving(skeleton, junctions[waiting].site, door)
            sources[lane], firsts[lane] = 4 * waiting + door, last
            log[last] = table.single_steps[door]
    skeleton.log = log
    return 0


cdef inline void replay(
    const MoveTable* table, const uint8_t* log, Corridor corridor, Stack* route
) noexcept nogil:
    """Add a corridor's cells to the route. Each move writes eight, and keeps as many as it has."""
    cdef const Shape* shapes = table.shapes[corridor.moves < 0]
    cdef Py_ssize_t _, i, position = corridor.first, stride = LANES * sign(corridor.moves)
    cdef place_t* cells = route.items + route.size
    cdef place_t at = stack_top(route)
    cdef Shape shape
    for _ in range(gap(corridor.moves, 0)):
        shape = shapes[log[position]]
        for i in range(8):
            cells[i] = at + shape.offsets[i]
        at, cells, position = at + shape.offsets[7], cells + shape.count, position + stride
    route.size = cells - route.items
