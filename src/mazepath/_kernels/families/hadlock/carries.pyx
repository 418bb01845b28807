"""Hadlock's least-detour search from both ends, in which one addition floods a row of 64 units.

In each end's view (see panels.pxd) a step south or east is free, and any other is a detour. Round k
reaches all that takes k detours. When the two views first overlap, the sum of their rounds is the
least number of detours, and each makes the route two units longer than on open ground.

A round visits its panels in the order of their numbers. So what lies north and west is already of
this round, and what lies south and east is still of the last.

No route can leave the frame with fewer detours than its margin. If a search that has come to the
edge needs more than that, it starts again in a wider frame.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.families.hadlock.panels cimport (
    DOWN, TALL, Frame, Panel, View, make_panel, panel_number, set_frame, unit_at
)
from mazepath._kernels.families.hadlock.retracing cimport join_views, seen_by
from mazepath._kernels.grid.places cimport NOWHERE, col_of, place_at, place_t, row_of
from mazepath._kernels.grid.room_plan cimport plan_of, rooms_at_end
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.goals cimport most_detours, orthogonal_steps
from mazepath._kernels.search.query cimport goal_of, start_of
from mazepath._kernels.vectors.steps cimport reversed_bits

cdef enum:
    LEAST_MARGIN = 24
    GROWTH = 4
    # A search that reads more words of its bitmaps than these allow is mostly idle.
    WORDS_A_VISIT = 32
    WORDS_A_PANEL = 1024

cdef enum Outcome:
    GOING, MET, CUT_OFF, HEMMED, IDLE


cdef inline uint64_t flood_east(uint64_t reached, uint64_t east) noexcept nogil:
    """Spread along a row. A unit that is added to its run of steps sends a carry to the end."""
    return reached | ((reached & east) + east) ^ east


cdef inline uint64_t advance_row(
    Panel* panel, const Panel* west, const Panel* east, int row, uint64_t odd, uint64_t* from_north
) noexcept nogil:
    """Return the units gained, and leave in `from_north` those that the next row is entered at."""
    cdef uint64_t old = panel.seen[row], along = panel.steps[row], down = panel.steps[DOWN + row]
    cdef uint64_t detours = (old >> 1 | east.seen[row] << 63) & along | panel.seen[row + 1] & down
    cdef uint64_t from_west = (west.seen[row] & west.steps[row]) >> 63
    cdef uint64_t reached = flood_east((old | detours | from_west) | from_north[0], along)
    panel.seen[row], from_north[0] = reached, reached & down
    panel.odd[row] |= (reached ^ old) & odd
    return reached ^ old


cdef inline uint64_t advance(
    Panel* panels, const uint32_t* at, Py_ssize_t stride, uint64_t odd
) noexcept nogil:
    """Play a round in one panel, and return the columns in which it gained."""
    cdef Panel* panel = panels + at[0]
    cdef const Panel* north = panels + (at - 1)[0]
    cdef const Panel* west = panels + (at - stride)[0]
    cdef const Panel* east = panels + at[stride]
    cdef uint64_t gains = 0, from_north = north.seen[TALL - 1] & north.steps[DOWN + TALL - 1]
    cdef int i, j
    panel.seen[TALL] = panels[at[1]].seen[0]
    for i in range(0, TALL, 4):  # in fours, which the compiler unrolls
        for j in range(4):
            gains |= advance_row(panel, west, east, i + j, odd, &from_north)
    return gains


cdef int list_meetings(
    Workspace* work, const Frame* frame, int side, Py_ssize_t number, const Panel* ours,
    const Panel* theirs,
) except -1 nogil:
    """Put the units of a panel that both views have seen on the first spare stack."""
    cdef Py_ssize_t row, top = TALL * (number % frame.stride)
    cdef place_t unit
    cdef uint64_t both
    for row in range(TALL):
        both = ours.seen[row] & reversed_bits(theirs.seen[TALL - 1 - row])
        while both:
            unit = place_at(top + row, 64 * (number // frame.stride - 2) + lowest_bit(both))
            stack_push(&work.stacks.spare[0], seen_by(frame, side, unit))
            both &= both - 1 if frame.plan.found else 0  # only ends in doors need them all
    return 0


cdef inline int look_for_meetings(
    Workspace* work, const Frame* frame, const View* views, int side, Py_ssize_t number
) except -1 nogil:
    cdef uint32_t theirs = views[1 - side].panels[
        (frame.strips + 3) * frame.stride + frame.high - 1 - number
    ]
    if theirs:
        list_meetings(
            work, frame, side, number, frame.panels + views[side].panels[number],
            frame.panels + theirs,
        )
    return 0


cdef inline void mark(uint64_t* panels, Py_ssize_t number) noexcept nogil:
    panels[number >> 6] |= <uint64_t>1 << (number & 63)


cdef int set_out(Workspace* work, Frame* frame, View* views, int side) except -1 nogil:
    """Flood the origin's panel with no detours, and mark those round it."""
    cdef View* view = views + side
    cdef Py_ssize_t row, number = panel_number(frame, row_of(view.origin), col_of(view.origin))
    make_panel(work, frame, view, number)
    cdef Panel* panel = frame.panels + view.panels[number]
    cdef uint64_t reached = <uint64_t>1 << (col_of(view.origin) & 63), columns = 0
    for row in range(row_of(view.origin) & (TALL - 1), TALL):
        panel.seen[row] = flood_east(reached, panel.steps[row])
        reached, columns = panel.seen[row] & panel.steps[DOWN + row], columns | panel.seen[row]
    mark(view.next, number)
    if reached:
        mark(view.now, number + 1)
    if columns >> 63:
        mark(view.now, number + frame.stride)
    if panel.seen[0]:
        mark(view.next, number - 1)
    if columns & 1:
        mark(view.next, number - frame.stride)
    view.visits += 1
    return look_for_meetings(work, frame, views, side, number)


cdef inline int visit_word(
    Workspace* work, Frame* frame, View* views, int side, Py_ssize_t word
) except -1 nogil:
    """Visit the panels in one word of the bitmap, and mark those that their gains lead to."""
    cdef View* view = views + side
    cdef uint64_t left = view.now[word], odd = -(view.round & 1), bit, first_row, gains
    cdef uint64_t grew = 0, at_north = 0, at_west = 0, at_east = 0
    cdef Py_ssize_t number, visits = 0, strip_words = frame.stride >> 6
    cdef const Panel* panel
    while left:
        number, bit = 64 * word + lowest_bit(left), left & -left
        left ^= bit
        if not view.panels[number]:
            make_panel(work, frame, view, number)
        panel = frame.panels + view.panels[number]
        first_row = panel.seen[0]
        gains = advance(frame.panels, view.panels + number, frame.stride, odd)
        grew |= bit & -<uint64_t>(gains != 0)
        at_north |= bit & -<uint64_t>(panel.seen[0] != first_row)
        at_west |= bit & -(gains & 1)
        at_east |= bit & -(gains >> 63)
        # A branch, so that choosing the next panel need not wait for this one.
        if panel.seen[TALL - 1] & panel.steps[DOWN + TALL - 1] & ~panel.seen[TALL] & -<uint64_t>(
            not left & bit << 1
        ):
            left |= bit << 1
            view.now[word + 1] |= bit >> 63
        look_for_meetings(work, frame, views, side, number)
        visits += 1
    view.now[word] = 0
    view.now[word + strip_words] |= at_east
    view.next[word] |= grew | at_north >> 1
    view.next[word - 1] |= at_north << 63
    view.next[word - strip_words] |= at_west
    view.visits += visits
    return worked(&work.poll, 2 * visits)


cdef int play_round(
    Workspace* work, Frame* frame, View* views, int side, bint to_its_end
) except -1 nogil:
    cdef View* view = views + side
    cdef Py_ssize_t word, strip_words = frame.stride >> 6, visits = view.visits
    view.round += 1
    if view.round == 0:
        set_out(work, frame, views, side)
    for word in range(strip_words, (frame.strips + 3) * strip_words):
        if view.now[word]:
            if work.stacks.spare[0].size and not to_its_end:
                break
            visit_word(work, frame, views, side, word)
    view.now, view.next = view.next, view.now
    worked(&work.poll, frame.strips * strip_words >> 4)
    return MET if work.stacks.spare[0].size else GOING if view.visits > visits else CUT_OFF


cdef int play_rounds(
    Workspace* work, Frame* frame, View* views, int64_t margin, int64_t most, bint all_meetings
) except -1 nogil:
    """Let the view that has done less play, until they meet or pass `most` detours."""
    cdef int64_t detours, words = frame.strips * frame.stride >> 6
    cdef int64_t allowance = WORDS_A_PANEL * frame.strips * frame.high
    cdef int side, outcome = GOING
    work.stacks.spare[0].size = 0
    while outcome == GOING:
        side = views[1].visits < views[0].visits
        outcome = play_round(work, frame, views, side, all_meetings)
        detours = views[0].round + views[1].round
        if outcome == CUT_OFF:
            return HEMMED if views[side].is_hemmed and margin < most else CUT_OFF
        if detours > margin and (views[0].is_hemmed or views[1].is_hemmed):
            return HEMMED
        if outcome == GOING and detours >= most:
            return CUT_OFF
        if outcome == GOING and detours * words > allowance + WORDS_A_VISIT * views[side].visits:
            return IDLE
    return outcome


cdef int carries(Workspace* work, const Query* query) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef place_t[2] fronts, ends = [start_of(query), goal_of(query)]
    cdef place_t[2][2] rooms = [[ends[0], ends[0]], [ends[1], ends[1]]]
    cdef int[2] counts = [1, 1]
    cdef View[2] views
    cdef Frame frame
    cdef int side, outcome = HEMMED, halved = plan_of(grid).found
    # A door is half a room from the rooms that stand for it, which may add a detour at each end.
    cdef int64_t most = (most_detours(grid, query) >> halved) + 2 * halved
    if most < 0:  # and a frame with less than no margin would not hold the ends
        return 0
    cdef int64_t margin = (LEAST_MARGIN + (orthogonal_steps(query) >> 2 >> halved)) >> query.shrink
    for side in range(2):
        views[side].flips_rows = (row_of(ends[1]) < row_of(ends[0])) != side
        views[side].flips_cols = (col_of(ends[1]) < col_of(ends[0])) != side
        if halved:
            counts[side] = rooms_at_end(grid, ends[side], rooms[side])
        if counts[side] == 0:
            return 0
    while outcome == HEMMED:
        set_frame(work, &frame, views, ends[0], ends[1], min(margin, most) + 2)
        for side in range(2):
            views[side].origin = unit_at(&frame, &views[side], rooms[side][0])
            fronts[side] = NOWHERE
            if counts[side] == 2:
                fronts[side] = unit_at(&frame, &views[side], rooms[side][1])
                if fronts[side] < views[side].origin:
                    fronts[side], views[side].origin = views[side].origin, fronts[side]
        outcome = play_rounds(work, &frame, views, margin, most, counts[0] + counts[1] > 2)
        margin = GROWTH * margin + 1
    if outcome == MET:
        return join_views(work, &frame, views, ends, fronts)
    return DECLINED if outcome == IDLE else 0
