"""Search for a goal at a time, nearest first, where every step costs the same.

A search for one goal is aimed, and far cheaper than a flood. Each is limited to beating the best
route so far, which rules out most goals unseen. This declines where aiming is no help: if every
route is much longer than on open ground, or too many goals stay in the running.
"""

from libc.stdint cimport int64_t

from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.bit_grid cimport Grid, cheapest_step
from mazepath._kernels.grid.places cimport open_ground_distance, place_t
from mazepath._kernels.search.choice cimport DECLINED, Table, run_chosen
from mazepath._kernels.search.goals cimport most_steps
from mazepath._kernels.search.query cimport Ends, Query, start_of
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    MOST_GOALS = 64
    MOST_SEARCHES = 12

cdef struct Goal:
    place_t place
    int64_t distance  # with no walls


cdef inline void sort_goals(const Grid* grid, const Query* query, Goal* goals) noexcept nogil:
    cdef Py_ssize_t i, hole
    cdef Goal goal
    for i in range(query.targets.count):
        goal.place, hole = query.targets.places[i], i
        goal.distance = <int64_t>open_ground_distance(
            start_of(query), goal.place, grid.diagonal_cost
        )
        while hole and goals[hole - 1].distance > goal.distance:
            goals[hole] = goals[hole - 1]
            hole -= 1
        goals[hole] = goal


cdef inline int goal_by_goal(Table table, Workspace* work, const Query* query) except -1 nogil:
    cdef Stack* best = &work.stacks.best_route
    cdef Py_ssize_t i, count = query.targets.count
    cdef Goal[MOST_GOALS] goals
    cdef Query single = query[0]
    sort_goals(&work.grid, query, goals)
    cdef int64_t allowed = most_steps(&work.grid, query)
    cdef int64_t worth_trying = min(allowed, goals[0].distance * 3 // 2 + 16)
    best.size, single.forced = 0, NULL
    for i in range(count):
        if goals[i].distance > worth_trying:
            break
        if i >= 2 and count > MOST_SEARCHES and goals[MOST_SEARCHES].distance <= worth_trying:
            return DECLINED
        single.targets = Ends(&goals[i].place, 1)
        single.limit = (worth_trying + 0.5) * cheapest_step(&work.grid)
        run_chosen(table, work, &single)
        if 0 < work.route.size <= worth_trying + 1:
            best[0], work.route = work.route, best[0]
            worth_trying = best.size - 2
    best[0], work.route = work.route, best[0]
    return 0 if work.route.size or worth_trying == allowed else DECLINED
