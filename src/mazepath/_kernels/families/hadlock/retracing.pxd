"""Write the route from the unit where the two views of carries.pyx have met.

Neighbours' rounds differ by one at most, so parity tells a free step within a round, and a detour
from the round before.

An end in a door sets out from the room behind it, as seen from the other end. The room in front is
one free step on. If some shortest route passes that one, the door is a step nearer than it seemed.
"""

from libc.stdint cimport int64_t, uint64_t, uint8_t

from mazepath._kernels.base.interrupts cimport work_done, worked
from mazepath._kernels.base.stack cimport (
    Stack, stack_pop, stack_push, stack_reserve, stack_reverse, stack_top
)
from mazepath._kernels.families.hadlock.panels cimport (
    DOWN, Frame, Panel, View, cell_at, mirrored_in, panel_number
)
from mazepath._kernels.grid.bit_grid cimport bit_of, has_bit
from mazepath._kernels.grid.places cimport (
    EAST, NORTH, NOWHERE, SOUTH, WEST, col_of, col_step, place_t, row_of, row_step, step
)
from mazepath._kernels.search.cell_values cimport cross_off, fresh_cells, still_fresh
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.workspace cimport Workspace


cdef inline const Panel* panel_of(
    const Frame* frame, const View* view, int64_t row, int64_t col
) noexcept nogil:
    return frame.panels + view.panels[panel_number(frame, row, col)]


cdef inline bint leads_back(
    const Frame* frame, const View* view, place_t unit, int heading
) noexcept nogil:
    """Say whether a step by this heading is on a shortest route to the view's origin."""
    cdef int64_t row = row_of(unit), col = col_of(unit)
    cdef int64_t next_row = row + row_step(heading), next_col = col + col_step(heading)
    cdef const Panel* here = panel_of(frame, view, row, col)
    cdef const Panel* there = panel_of(frame, view, next_row, next_col)
    cdef int way = 0 if col_step(heading) else DOWN
    cdef uint64_t is_odd = here.odd[row & 15] >> (col & 63)
    cdef uint64_t seen = there.seen[next_row & 15], odd = there.odd[next_row & 15]
    if heading == WEST or heading == NORTH:
        seen &= there.steps[way + (next_row & 15)]
        return seen >> (next_col & 63) & ~(odd >> (next_col & 63) ^ is_odd) & 1
    cdef uint64_t may_step = here.steps[way + (row & 15)] >> (col & 63)
    return may_step & seen >> (next_col & 63) & (odd >> (next_col & 63) ^ is_odd) & 1


cdef inline int retrace(
    Workspace* work, const Frame* frame, const View* view, place_t unit
) except -1 nogil:
    """Add the cells from beside the route's last, which is at this unit, to the view's origin."""
    cdef place_t cell = stack_top(&work.route)
    cdef place_t east = step(WEST if view.flips_cols else EAST)
    cdef place_t stride, south = step(NORTH if view.flips_rows else SOUTH)
    while unit != view.origin:
        worked(&work.poll, 1)
        if leads_back(frame, view, unit, WEST):
            unit, stride = unit + step(WEST), -east
        elif leads_back(frame, view, unit, NORTH):
            unit, stride = unit + step(NORTH), -south
        elif leads_back(frame, view, unit, EAST):
            unit, stride = unit + step(EAST), east
        else:
            unit, stride = unit + step(SOUTH), south
        cell += stride
        stack_push(&work.route, cell)
        if frame.plan.found:
            cell += stride
            stack_push(&work.route, cell)
    return 0


cdef inline int seek_back(
    Workspace* work, const Frame* frame, const View* views, int side, place_t unit, place_t wanted
) except -1 nogil:
    """Search depth first for steps back that pass the wanted unit. Return whether there are any.

    Leave their units on the second spare stack. Those that lead nowhere stay crossed off.
    """
    cdef const View* view = views + side
    cdef const uint8_t* untried = still_fresh(work, side)
    cdef Stack* trail = &work.stacks.spare[1]
    cdef int heading
    trail.size = 0
    if has_bit(untried, bit_of(&work.grid, cell_at(frame, view, unit))):
        stack_push(trail, unit)
    while trail.size and stack_top(trail) != wanted:
        worked(&work.poll, 2)
        unit = stack_top(trail)
        for heading in range(0, 8, 2):
            if leads_back(frame, view, unit, heading) and has_bit(
                untried, bit_of(&work.grid, cell_at(frame, view, unit + step(heading)))
            ):
                stack_push(trail, unit + step(heading))
                break
        else:
            cross_off(work, side, cell_at(frame, view, stack_pop(trail)))
    return trail.size > 0


cdef inline place_t seen_by(const Frame* frame, int side, place_t unit) noexcept nogil:
    """Return a unit of the first view as this side has it."""
    return mirrored_in(frame, unit, side, side)


cdef inline place_t best_meeting(
    Workspace* work, const Frame* frame, const View* views, const place_t* fronts
) except -1 nogil:
    """Return the meeting with routes through the most rooms in front of doors, or NOWHERE.

    That is for a search that has taken too long, as where wide ground has very many ties.
    """
    cdef const Stack* meetings = &work.stacks.spare[0]
    cdef int64_t deadline = work_done(&work.poll) + 64 * (views[0].visits + views[1].visits) + 4096
    cdef int side, passed, most = -1, doors = 0
    cdef place_t unit, best = meetings.items[0]
    cdef Py_ssize_t i
    for side in range(2):
        if fronts[side] != NOWHERE:
            fresh_cells(work, side)
            doors += 1
    for i in range(meetings.size if doors else 0):
        passed = 0
        for side in range(2):
            if fronts[side] != NOWHERE:
                unit = seen_by(frame, side, meetings.items[i])
                passed += seek_back(work, frame, views, side, unit, fronts[side])
        if passed > most:
            most, best = passed, meetings.items[i]
        if most == doors:
            break
        if work_done(&work.poll) > deadline:
            return NOWHERE
    return best


cdef inline int join_views(
    Workspace* work, const Frame* frame, const View* views, const place_t* ends,
    const place_t* fronts,
) except -1 nogil:
    """Make the route between two cells. `fronts` are their units in front of a door, or NOWHERE."""
    cdef place_t unit, cell, meeting = best_meeting(work, frame, views, fronts)
    cdef const Stack* trail = &work.stacks.spare[1]
    cdef Py_ssize_t i
    cdef int side
    if meeting == NOWHERE:
        return DECLINED
    stack_reserve(&work.route, 128)
    stack_push(&work.route, cell_at(frame, views, meeting))
    for side in range(2):
        unit = seen_by(frame, side, meeting)
        if fronts[side] != NOWHERE and seek_back(work, frame, views, side, unit, fronts[side]):
            for i in range(1, trail.size):
                cell = cell_at(frame, views + side, trail.items[i])
                stack_push(&work.route, cell + (stack_top(&work.route) - cell) // 2)
                stack_push(&work.route, cell)
        else:
            retrace(work, frame, views + side, unit)
        if stack_top(&work.route) != ends[side]:
            stack_push(&work.route, ends[side])
        if side == 0:
            stack_reverse(&work.route)
    return 0
