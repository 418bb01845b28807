from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport prefetch
from mazepath._kernels.base.stack cimport stack_pop, stack_push, stack_reserve, stack_top
from mazepath._kernels.grid.legs cimport Legs, legs_between
from mazepath._kernels.grid.places cimport step
from mazepath._kernels.index.ledger cimport grown
from mazepath._kernels.index.tables cimport Trail

cdef enum:
    LONGEST_RUN = 32
    MOST_RUNS = 32  # in a trail that is made of two others

cdef struct Stretch:
    int heading
    Py_ssize_t steps

cdef place_t[8][4] STRIDES  # by heading, the way that one to four steps go
cdef place_t[256] RUN_STRIDES


cdef void fill_tables() noexcept nogil:
    cdef int run
    for run in range(256):
        RUN_STRIDES[run] = stretch_of(run, False).steps * step(run & 7)
        if run < 32:
            STRIDES[run & 7][run >> 3] = RUN_STRIDES[run]


fill_tables()


cdef inline Stretch stretch_of(uint8_t run, bint turned) noexcept nogil:
    return Stretch(run & 7 ^ 4 * turned, (run >> 3) + 1)


cdef int add_stretch(TrailMaker* maker, Stretch stretch, Py_ssize_t first_run) except -1 nogil:
    """Add to the runs that begin at `first_run`, lengthening the last if it goes the same way."""
    cdef Tables* tables = maker.tables
    if maker.runs > first_run and tables.runs[maker.runs - 1] & 7 == stretch.heading:
        maker.runs -= 1
        stretch.steps += stretch_of(tables.runs[maker.runs], False).steps
    while stretch.steps > 0:
        tables.runs = <uint8_t*>grown(maker.ledger, tables.runs, maker.runs + 1)
        tables.runs[maker.runs] = (min(stretch.steps, LONGEST_RUN) - 1) << 3 | stretch.heading
        maker.runs += 1
        stretch.steps -= LONGEST_RUN
    return 0


cdef int32_t joined_trail(TrailMaker* maker, int32_t first, int32_t second) except -1 nogil:
    cdef Tables* tables = maker.tables
    tables.trails = <Trail*>grown(maker.ledger, tables.trails, (maker.trails + 1) * sizeof(Trail))
    tables.trails[maker.trails] = Trail(first, second)
    maker.trails += 1
    return 2 * (maker.trails - 1)


cdef int32_t line_trail(TrailMaker* maker, const Grid* grid, place_t a, place_t b) except -1 nogil:
    cdef Py_ssize_t first_run = maker.runs
    cdef Legs legs = legs_between(grid, a, b)
    add_stretch(maker, Stretch(legs.headings[0], legs.steps[0]), first_run)
    add_stretch(maker, Stretch(legs.headings[1], legs.steps[1]), first_run)
    return joined_trail(maker, first_run, first_run - maker.runs)


cdef int copy_runs(TrailMaker* maker, int32_t trail, Py_ssize_t first_run) except -1 nogil:
    cdef Trail runs = maker.tables.trails[trail >> 1]
    cdef Py_ssize_t i, run
    for i in range(-runs.second):
        run = runs.first + (-runs.second - 1 - i if trail & 1 else i)
        add_stretch(maker, stretch_of(maker.tables.runs[run], trail & 1), first_run)
    return 0


cdef int flatten_trail(TrailMaker* maker, int32_t trail) except -1 nogil:
    """Turn a pair of short trails into runs, which are quicker to walk."""
    cdef Trail* trails = maker.tables.trails
    cdef Trail pair = trails[trail >> 1]
    cdef Py_ssize_t first_run = maker.runs
    if pair.second < 0:
        return 0
    cdef int32_t head = -trails[pair.first >> 1].second, tail = -trails[pair.second >> 1].second
    if head > 0 and tail > 0 and head + tail <= MOST_RUNS:
        copy_runs(maker, pair.first, first_run)
        copy_runs(maker, pair.second, first_run)
        trails[trail >> 1] = Trail(first_run, first_run - maker.runs)
    return 0


cdef inline void write_four_cells(place_t* cells, place_t last, int heading) noexcept nogil:
    cdef place_t[4] strides
    cdef int i
    memcpy(strides, STRIDES[heading], sizeof(strides))  # a copy cannot overlap the cells
    for i in range(4):
        cells[i] = last + strides[i]


cdef inline void write_stretch(place_t* cells, place_t last, Stretch stretch) noexcept nogil:
    """Write four cells at a time, and so up to four too many: most then take one turn."""
    write_four_cells(cells, last, stretch.heading)
    while stretch.steps > 4:
        cells, last = cells + 4, last + STRIDES[stretch.heading][3]
        stretch.steps -= 4
        write_four_cells(cells, last, stretch.heading)


cdef int walk_line(Workspace* work, place_t a, place_t b, bint from_b) except -1 nogil:
    cdef Stack* route = &work.route
    cdef Legs legs = legs_between(&work.grid, a, b)
    cdef Stretch stretch
    cdef int i
    stack_reserve(route, legs.steps[0] + legs.steps[1] + 4)
    for i in range(2):
        stretch = Stretch(legs.headings[i ^ from_b] ^ 4 * from_b, legs.steps[i ^ from_b])
        write_stretch(route.items + route.size, stack_top(route), stretch)
        route.size += stretch.steps
    return 0


cdef inline void walk_runs(
    Stack* route, const uint8_t* runs, Py_ssize_t count, bint turned
) noexcept nogil:
    cdef place_t* cells = route.items + route.size
    cdef place_t last = stack_top(route)
    cdef Py_ssize_t i
    cdef uint8_t run
    for i in range(count):
        run = runs[count - 1 - i] ^ 4 if turned else runs[i]
        write_stretch(cells, last, stretch_of(run, False))
        cells += stretch_of(run, False).steps
        last += RUN_STRIDES[run]
    route.size = cells - route.items


cdef int walk_trails(Workspace* work, const Tables* tables, Stack* pending) except -1 nogil:
    cdef int32_t trail, later
    cdef Trail parts
    while pending.size:
        trail = stack_pop(pending)
        parts = tables.trails[trail >> 1]
        while parts.second >= 0:
            if trail & 1:
                trail, later = backwards(parts.second), backwards(parts.first)
            else:
                trail, later = parts.first, parts.second
            prefetch(tables.trails + (later >> 1))
            stack_push(pending, later)
            parts = tables.trails[trail >> 1]
        stack_reserve(&work.route, -parts.second * <Py_ssize_t>LONGEST_RUN + 4)
        if trail & 1:
            walk_runs(&work.route, tables.runs + parts.first, -parts.second, True)
        else:
            walk_runs(&work.route, tables.runs + parts.first, -parts.second, False)
        worked(&work.poll, -parts.second)
    return 0
