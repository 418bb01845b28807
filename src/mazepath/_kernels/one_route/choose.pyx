"""Which kernel finds the shortest route: see search/choice.pxd for how the table is read."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.families.dijkstra.exact cimport exact_route
from mazepath._kernels.families.dijkstra.settling cimport a_star
from mazepath._kernels.families.flood.breadth_first cimport breadth_first
from mazepath._kernels.families.flood.dial cimport dial
from mazepath._kernels.families.hadlock.carries cimport can_carry, carries
from mazepath._kernels.families.hadlock.route cimport hadlock_tiles
from mazepath._kernels.families.hadlock.rows cimport SMALL_SIDE, hadlock_rows
from mazepath._kernels.families.jumps.route cimport jump_points
from mazepath._kernels.families.king.a_star cimport king_a_star
from mazepath._kernels.families.king.route cimport king_tiles
from mazepath._kernels.families.relaxation.route cimport relaxed_route
from mazepath._kernels.families.rooms.dead_ends cimport can_fill, dead_ends
from mazepath._kernels.families.rooms.search cimport near_rooms_route, rooms_route
from mazepath._kernels.grid.bit_grid cimport (
    ALWAYS, Grid, dearest_route, heuristic_helps, is_flat, step_cost
)
from mazepath._kernels.grid.places cimport heading_towards, open_ground_distance, place_t
from mazepath._kernels.grid.room_plan cimport (
    MOST_LOOPS_FOR_ROOMS, RoomPlan, legal_steps_are_one_length, only_orthogonal, plan_of
)
from mazepath._kernels.grid.room_survey cimport survey_rooms
from mazepath._kernels.grid.texture cimport CLUTTER, CORRIDORS, texture_of
from mazepath._kernels.one_route.beeline cimport beeline, weaving
from mazepath._kernels.one_route.depth_first cimport depth_first
from mazepath._kernels.one_route.goal_by_goal cimport MOST_GOALS, goal_by_goal
from mazepath._kernels.route cimport route_cost
from mazepath._kernels.search.choice cimport DECLINED, Kernel, Run, kernels_for, run_chosen
from mazepath._kernels.search.goals cimport fewest_steps, is_slanting, nearest_goal
from mazepath._kernels.search.query cimport (
    BREADTH_FIRST, DEPTH_FIRST, FEWEST_TURNS, MapQuery, is_among, start_of
)
from mazepath._kernels.search.rounding cimport is_faint, may_have_faint_steps
from mazepath._kernels.search.workspace cimport WorkspaceOwner, new_workspace

from mazepath.errors import LimitError

cdef enum:
    FEW_GOALS = 8
    # In steps on open ground.
    ADJACENT = 4
    NEAR = 16
    LONG = 256
    # In loops for every LOOPS_OUT_OF rooms.
    MOST_LOOPS_TO_FILL = 15
    FEWEST_LOOPS_TO_CARRY = 300
    # In `nearness`: past these, filling the whole map is likely more work than a search.
    NEAR_FOR_ROOMS = 16
    NEAR_FOR_CELLS = 256
    # In cells.
    LEAST_SIDE_TO_FILL = 200
    MOST_WITH_TOTALS = 1 << 28  # a float for each takes 2 GiB


cdef int route_table(Workspace* work, const Query* query, Kernel* kernels) except -1 nogil:
    cdef const Grid* grid = &work.grid
    survey_rooms(grid, &work.poll)
    cdef RoomPlan plan = plan_of(grid)
    cdef Py_ssize_t goals = query.targets.count, cells = grid.rows * grid.cols << query.shrink
    cdef place_t start = start_of(query), goal = nearest_goal(grid, query)
    cdef int64_t steps = fewest_steps(start, goal) << query.shrink
    cdef bint flat = is_flat(grid), orthogonal = only_orthogonal(grid, plan)
    cdef bint one_length = legal_steps_are_one_length(grid, plan), even = flat and one_length
    cdef bint any_tie = query.preference != FEWEST_TURNS
    cdef bint unlimited = query.limit >= dearest_route(grid)  # else the search should heed it
    cdef bint aims = even and orthogonal and goals == 1
    cdef bint by_rooms = even and orthogonal and plan.found and any_tie
    cdef bint fills = (
        goals == 1 and unlimited and plan.loops <= MOST_LOOPS_TO_FILL
        and min(grid.rows, grid.cols) >= LEAST_SIDE_TO_FILL >> query.shrink
    )
    cdef double way = open_ground_distance(start, goal, 2)
    # How many times the map holds the square of the way between the ends.
    cdef double nearness = grid.rows * grid.cols / max(way * way, 1)
    cdef bint small = max(grid.rows, grid.cols) <= SMALL_SIDE
    cdef bint slants = is_slanting(start, goal)
    cdef bint rough = not flat and not heuristic_helps(grid)
    # With steps of one length and fixed ends, taking means changes every route by as much.
    cdef bint byte_costs = grid.terrain.small != NULL and (not grid.mean or goals == 1)
    cdef bint across_clutter = (
        flat and not one_length and steps >= LONG and goals <= FEW_GOALS
        and texture_of(grid) == CLUTTER
    )
    kernels[:18] = [
        Kernel("index", index_kernel, grid.layers.index and goals == 1 and any_tie, True),
        Kernel("beeline", beeline, flat and (any_tie or goals == 1), True),
        Kernel("near_rooms", near_rooms_route, by_rooms, fills and nearness > NEAR_FOR_ROOMS),
        Kernel(
            "dead_ends", dead_ends,
            goals == 1 and (any_tie or orthogonal) and can_fill(grid, plan),
            fills and (by_rooms or plan.loops == 0 and nearness < NEAR_FOR_CELLS),
        ),
        Kernel(
            "weaving", weaving, flat and any_tie,
            not plan.found and (slants if aims else not one_length and steps > NEAR),
        ),
        Kernel(
            "carries", carries, aims and any_tie and can_carry(grid),
            slants if not plan.found
            else plan.loops >= FEWEST_LOOPS_TO_CARRY and steps > NEAR and not small,
        ),
        Kernel(
            "rooms", rooms_route, by_rooms,
            plan.loops <= MOST_LOOPS_FOR_ROOMS and goals <= FEW_GOALS and unlimited,
        ),
        Kernel("goal_by_goal", each_goal, even and any_tie and 1 < goals <= MOST_GOALS, True),
        Kernel("hadlock_rows", hadlock_rows, aims and any_tie and small, True),
        Kernel("hadlock_tiles", hadlock_tiles, aims, True),
        Kernel(
            "king_a_star", king_a_star, even and not orthogonal and any_tie and goals == 1,
            not small,
        ),
        Kernel(
            "king_tiles", king_tiles, even and grid.diagonal == ALWAYS,
            not (plan.found and any_tie and goals > 1),
        ),
        Kernel("breadth_first", breadth_first, even, True),
        Kernel(
            "jump_points", jump_points, flat and any_tie and 1 < grid.diagonal_cost < 2,
            not across_clutter,
        ),
        Kernel(
            "dial", dial, byte_costs and one_length and any_tie,
            rough and unlimited and (cells >= MOST_WITH_TOTALS or texture_of(grid) == CORRIDORS),
        ),
        Kernel("a_star", a_star, any_tie, not across_clutter and (not rough or steps <= ADJACENT)),
        Kernel("tile_relaxation", relaxed_or_exact, True, True),
        Kernel(NULL, NULL, False, False),
    ]
    return 0


cdef int index_kernel(Workspace* work, const Query* query) except -1 nogil:
    """Run the kernel with which the map's index begins."""
    return (<Run*>work.grid.layers.index)[0](work, query)


cdef int each_goal(Workspace* work, const Query* query) except -1 nogil:
    return goal_by_goal(route_table, work, query)


cdef int find_exactly(Workspace* work, const Query* query) except -1 nogil:
    """Find a route in which rounding has hidden a step."""
    if query.preference == FEWEST_TURNS:
        with gil:
            raise LimitError(
                "fewest_turns cannot tell which routes tie, since a step is lost in a far larger "
                "total: leave it out"
            )
    work.answered_by = "exact_dijkstra"
    return exact_route(work, query)


cdef int relaxed_or_exact(Workspace* work, const Query* query) except -1 nogil:
    return find_exactly(work, query) if relaxed_route(work, query) == DECLINED else 0


cdef int find_best(Workspace* work, const Query* query) except -1 nogil:
    """Leave the route in `work.route`, which stays empty if there is none."""
    work.route.size, work.answered_by = 0, NULL
    if is_among(start_of(query), query.targets):
        if query.visits != NULL:
            stack_push(query.visits, start_of(query))
        return stack_push(&work.route, start_of(query))
    if query.preference == DEPTH_FIRST:
        return depth_first(work, query)
    if query.preference == BREADTH_FIRST:
        return breadth_first(work, query)
    run_chosen(route_table, work, query)
    return redo_if_rounded(work, query) if may_have_faint_steps(&work.grid) else 0


cdef int redo_if_rounded(Workspace* work, const Query* query) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef const place_t* cells = work.route.items
    cdef double least = INFINITY, total = route_cost(grid, cells, work.route.size)
    cdef Py_ssize_t i
    for i in range(1, work.route.size):
        least = min(least, step_cost(grid, cells[i - 1], heading_towards(cells[i - 1], cells[i])))
    if not is_faint(grid, least, total):
        return 0
    return find_exactly(work, query)


def route_kernels(MapQuery query not None):
    """Return, in order, the kernels that are able to answer, and whether each would be chosen."""
    cdef WorkspaceOwner owner = new_workspace(query.map)
    return kernels_for(route_table, &owner.work, &query.query)
