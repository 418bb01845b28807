"""The ground of carries.pyx: a frame round the ends, cut into panels of 64 columns by 16 rows.

Its units are the rooms of a classic maze, and otherwise cells. Each end has its own view of the
frame, mirrored so that the other end lies to the south-east, and makes a panel on first visiting
it. Panels are numbered down each strip, with empty ones all round:

    strip  -2  -1   0   1   2   3           Each strip has `stride` numbers, a multiple of 64,
            .   .   .   .   .   .           so that a word of a bitmap lies in one strip.
            .   .   P   P   .   .
            .   .   P   P   .   .
            .   .   .   .   .   .
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.grid.bit_grid cimport Grid, row_words
from mazepath._kernels.grid.places cimport col_of, place_at, place_t, row_of
from mazepath._kernels.grid.room_plan cimport RoomPlan, cell_of_room, plan_of
from mazepath._kernels.search.planes cimport growing_memory, plane_memory
from mazepath._kernels.search.workspace cimport Workspace
from mazepath._kernels.vectors.loops cimport vector_loops


cdef enum:
    TALL = 16
    DOWN = TALL
    CLEARED_AT_ONCE = 16
    FIRST_PANELS = 1 << 15  # room is made for up to so many at once

cdef struct Panel:
    # Column c is bit c.
    uint64_t seen[TALL + 1]  # the last is a copy of the first row of the panel below
    uint64_t odd[TALL]  # first seen in an odd round
    uint64_t steps[2 * TALL]  # the units from which one may step east; from DOWN on, south

cdef struct Frame:
    RoomPlan plan  # all zeros unless the units are rooms
    Py_ssize_t top, left, bottom, right  # in units; the last two lie just outside
    Py_ssize_t units_down, units_across  # on the whole map
    Py_ssize_t strips, high, stride  # in panels
    Panel* panels  # of both views. The first is empty, and stands for all that are yet to be made.
    Py_ssize_t count

cdef struct View:
    bint flips_rows, flips_cols
    bint is_hemmed  # it has come to an edge of the frame that is not the map's
    uint32_t* panels  # by number: where it is among the frame's
    # A bit for each panel to visit in this round, and in the next.
    uint64_t* now
    uint64_t* next
    int64_t round, visits
    place_t origin


cdef inline Py_ssize_t panel_number(const Frame* frame, int64_t row, int64_t col) noexcept nogil:
    return ((col >> 6) + 2) * frame.stride + (row >> 4)


cdef inline place_t mirrored_in(
    const Frame* frame, place_t unit, bint rows, bint cols
) noexcept nogil:
    return place_at(
        TALL * frame.high - 1 - row_of(unit) if rows else row_of(unit),
        64 * frame.strips - 1 - col_of(unit) if cols else col_of(unit),
    )


cdef inline place_t unit_at(const Frame* frame, const View* view, place_t cell) noexcept nogil:
    cdef int halved = frame.plan.found
    cell = place_at((row_of(cell) >> halved) - frame.top, (col_of(cell) >> halved) - frame.left)
    return mirrored_in(frame, cell, view.flips_rows, view.flips_cols)


cdef inline place_t cell_at(const Frame* frame, const View* view, place_t unit) noexcept nogil:
    unit = mirrored_in(frame, unit, view.flips_rows, view.flips_cols)
    unit += place_at(frame.top, frame.left)
    return cell_of_room(frame.plan, row_of(unit), col_of(unit)) if frame.plan.found else unit


cdef inline int clear_panels(Workspace* work, Frame* frame) except -1 nogil:
    cdef Py_ssize_t size = (frame.count + CLEARED_AT_ONCE) * sizeof(Panel)
    frame.panels = <Panel*>growing_memory(&work.planes.spare[1], size)
    memset(frame.panels + frame.count, 0, CLEARED_AT_ONCE * sizeof(Panel))
    return 0


cdef inline int set_frame(
    Workspace* work, Frame* frame, View* views, place_t start, place_t goal, int64_t margin
) except -1 nogil:
    """Frame the ends with so many units to spare, and give each view no panels."""
    frame.plan = plan_of(&work.grid)
    cdef int side, halved = frame.plan.found
    cdef Py_ssize_t top = min(row_of(start), row_of(goal)), left = min(col_of(start), col_of(goal))
    cdef Py_ssize_t bottom = max(row_of(start), row_of(goal))
    cdef Py_ssize_t right = max(col_of(start), col_of(goal))
    frame.units_down = (work.grid.rows + halved - frame.plan.row_parity) >> halved
    frame.units_across = (work.grid.cols + halved - frame.plan.col_parity) >> halved
    frame.top = max((top >> halved) - margin, 0)
    frame.left = max((left >> halved) - margin, 0) & -64
    frame.high = (min((bottom >> halved) + margin, frame.units_down - 1) - frame.top) // TALL + 1
    frame.strips = (min((right >> halved) + margin, frame.units_across - 1) - frame.left) // 64 + 1
    frame.bottom, frame.right = frame.top + TALL * frame.high, frame.left + 64 * frame.strips
    frame.stride = (frame.high + 2 + 63) & -64
    cdef Py_ssize_t numbers = (frame.strips + 4) * frame.stride, size = 4 * numbers + numbers // 4
    cdef uint8_t* memory = plane_memory(&work.planes.spare[0], 2 * size)
    fill_bytes(&work.poll, memory, 0, 2 * size)
    for side in range(2):
        views[side].panels = <uint32_t*>(memory + side * size)
        views[side].now = <uint64_t*>(views[side].panels + numbers)
        views[side].next = views[side].now + numbers // 64
        views[side].round, views[side].visits, views[side].is_hemmed = -1, 0, False
    size = min((frame.strips + 2) * (frame.high + 2), FIRST_PANELS) * sizeof(Panel)
    plane_memory(&work.planes.spare[1], size)
    frame.count = 0
    clear_panels(work, frame)
    frame.count = 1
    return 0


cdef inline uint64_t open_beside(const uint64_t* word, int cells, bint west) noexcept nogil:
    """Return the cells of a word that have an open one so far to the west, or else the east."""
    if west:
        return word[0] << cells | (word - 1)[0] >> (64 - cells)
    return word[0] >> cells | word[1] << (64 - cells)


cdef inline void read_steps(
    const uint64_t* word, Py_ssize_t onward, int first, int end, bint west, bint by_rooms,
    uint64_t* steps,
) noexcept nogil:
    """Write, for some rows of a word of cells, the steps along each, and then those to the next."""
    cdef int i
    for i in range(first, end):
        steps[i], steps[DOWN + i] = word[0] & open_beside(word, 1, west), word[0] & word[onward]
        if by_rooms:
            steps[i] &= open_beside(word, 2, west)
            steps[DOWN + i] &= word[2 * onward]
        word += 2 * onward if by_rooms else onward


cdef inline void read_panel(
    const Grid* grid, const Frame* frame, const View* view, place_t corner, Panel* panel
) noexcept nogil:
    """Fill in the steps of the panel whose first unit is `corner`."""
    cdef place_t cell = cell_at(frame, view, corner)
    cdef int halved = frame.plan.found, parity = frame.plan.col_parity
    cdef Py_ssize_t words = grid.pitch >> 3, column = col_of(cell) >> 6 & ~halved
    cdef Py_ssize_t spare = frame.units_down - (row_of(cell) >> halved)  # rows left on the map
    cdef int first = max(1 - spare, 0) if view.flips_rows else 0
    cdef int end = TALL if view.flips_rows else min(spare, TALL)
    cdef Py_ssize_t onward = -words if view.flips_rows else words
    cdef const uint64_t* word = row_words(grid, row_of(cell) - (first << halved)) + column
    cdef uint64_t* steps = panel.steps
    cdef uint64_t[2 * TALL] more  # from the second word of a row of rooms
    if halved:
        memset(more, 0, sizeof(more))
        read_steps(word, onward, first, end, view.flips_cols, True, steps)
        if column + 1 < words:
            read_steps(word + 1, onward, first, end, view.flips_cols, True, more)
    else:
        read_steps(word, onward, first, end, view.flips_cols, False, steps)
    vector_loops.order_steps(steps, &more[0] if halved else NULL, 2 * TALL, parity, view.flips_cols)


cdef inline bint is_past_map(const Frame* frame, bint is_row, bint is_last) noexcept nogil:
    """Say whether the map ends where the frame does, at one of its four edges."""
    if is_row:
        return frame.bottom >= frame.units_down if is_last else frame.top == 0
    return frame.right >= frame.units_across if is_last else frame.left == 0


cdef inline int make_panel(
    Workspace* work, Frame* frame, View* view, Py_ssize_t number
) except -1 nogil:
    cdef Py_ssize_t row = (number + 1) % frame.stride - 1, strip = (number + 1) // frame.stride - 2
    if frame.count % CLEARED_AT_ONCE == 0:
        clear_panels(work, frame)
    cdef Panel* panel = frame.panels + frame.count
    view.panels[number] = frame.count
    frame.count += 1
    if not 0 <= row < frame.high:
        view.is_hemmed |= not is_past_map(frame, True, (row > 0) != view.flips_rows)
    elif not 0 <= strip < frame.strips:
        view.is_hemmed |= not is_past_map(frame, False, (strip > 0) != view.flips_cols)
    else:
        read_panel(&work.grid, frame, view, place_at(TALL * row, 64 * strip), panel)
    return 0
