"""Among the shortest routes, one that turns least.

A search from the goals has left labels, which tell the steps that lie on a shortest route. Cast
straight rays along such steps, breadth first: from the start, then from every cell that those
rays lit, and so on. Each generation of rays is one more turn. A ray uses up the steps that it
takes, since a later one could do no better by them.
"""

from libc.stdint cimport int64_t, uint32_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.base.memory cimport out_of_memory
from mazepath._kernels.base.stack cimport stack_push, stack_reverse
from mazepath._kernels.grid.bit_grid cimport (
    bit_of, bit_step, flip_bit, has_bit, index_of, index_step, is_flat
)
from mazepath._kernels.grid.places cimport cell_of, heading_of, step
from mazepath._kernels.search.cell_values cimport cell_ways, fresh_cells
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.planes cimport growing_memory, note
from mazepath._kernels.search.query cimport Ends, is_among, start_of

cdef struct Ray:
    place_t origin  # with its heading
    uint32_t length  # as far as the last cell that it was the first to light
    uint32_t parent  # the ray on which its origin lies

cdef struct Caster:
    Ray* rays  # those that lit a cell
    Py_ssize_t count
    Downhill downhill
    const void* labels
    Ends goals
    uint8_t* unlit
    uint8_t* steps_left  # by index, for lit cells: a bit for each heading
    # By heading: how a step moves a place, a bit and an index, and the headings that may follow.
    place_t place_steps[8]
    int64_t bit_steps[8]
    int64_t index_steps[8]
    unsigned onward[8]


cdef inline int add_ray(Workspace* work, Caster* caster, Ray ray) except -1 nogil:
    if caster.count >> 32:
        out_of_memory()
    caster.rays = <Ray*>growing_memory(&work.planes.spare[0], (caster.count + 16) * sizeof(Ray))
    caster.rays[caster.count] = ray
    caster.count += 1
    return 0


cdef inline int cast(
    Workspace* work, Caster* caster, place_t cell, int64_t index, int heading, uint32_t parent
) except -1 nogil:
    """Cast one ray, and return whether it ends on a goal."""
    cdef Ray ray = Ray(cell + heading, 0, parent)
    cdef uint8_t* steps_left = caster.steps_left
    cdef int64_t bit = bit_of(&work.grid, cell)
    cdef unsigned length = 0, way = 1u << heading
    cdef bint is_goal = False
    while steps_left[index] & way:
        steps_left[index] ^= way
        cell += caster.place_steps[heading]
        bit += caster.bit_steps[heading]
        index += caster.index_steps[heading]
        length += 1
        if has_bit(caster.unlit, bit):
            flip_bit(caster.unlit, bit)
            note(&work.planes.fresh[1].log, cell)
            steps_left[index] = caster.downhill(
                &work.grid, caster.labels, cell, caster.onward[heading]
            )
            ray.length, is_goal = length, steps_left[index] == 0 and is_among(cell, caster.goals)
    worked(&work.poll, length)
    if ray.length:
        add_ray(work, caster, ray)
    return is_goal


cdef int cast_from_cell(
    Workspace* work, Caster* caster, place_t cell, int64_t index, uint32_t parent
) except -1 nogil:
    while caster.steps_left[index]:
        if cast(work, caster, cell, index, lowest_bit(caster.steps_left[index]), parent):
            return 1
    return 0


cdef int cast_from_ray(Workspace* work, Caster* caster, uint32_t number) except -1 nogil:
    cdef Ray ray = caster.rays[number]
    cdef place_t cell = cell_of(ray.origin)
    cdef int64_t _, index = index_of(&work.grid, cell)
    for _ in range(ray.length):
        cell += caster.place_steps[heading_of(ray.origin)]
        index += caster.index_steps[heading_of(ray.origin)]
        if caster.steps_left[index] and cast_from_cell(work, caster, cell, index, number):
            return 1
    return 0


cdef int trace_back(Workspace* work, const Caster* caster, place_t start) except -1 nogil:
    cdef Ray ray = caster.rays[caster.count - 1]
    cdef place_t cell = cell_of(ray.origin) + ray.length * step(heading_of(ray.origin))
    stack_push(&work.route, cell)
    while cell != start:
        worked(&work.poll, 1)
        if cell == cell_of(ray.origin):
            ray = caster.rays[ray.parent]
        cell -= step(heading_of(ray.origin))
        stack_push(&work.route, cell)
    stack_reverse(&work.route)
    return 0


cdef void fill_steps(const Grid* grid, Caster* caster) noexcept nogil:
    # On a flat grid, one step beats any two that turn by more than a right angle.
    cdef unsigned turns = 0b1100_0111 if is_flat(grid) else 0b1110_1111
    cdef int heading
    for heading in range(8):
        caster.place_steps[heading] = step(heading)
        caster.bit_steps[heading] = bit_step(grid, heading)
        caster.index_steps[heading] = index_step(grid, heading)
        caster.onward[heading] = (turns << heading | turns >> (8 - heading)) & 0xFF


cdef int cast_rays(
    Workspace* work, const Query* query, Downhill downhill, const void* labels
) except -1 nogil:
    """Make the route, or decline if the labels lead to no goal."""
    cdef place_t start = start_of(query)
    cdef int64_t number = 0, index = index_of(&work.grid, start)
    cdef Caster caster
    caster.count, caster.goals = 0, query.targets
    caster.downhill, caster.labels = downhill, labels
    caster.unlit = fresh_cells(work, 1)
    caster.steps_left = cell_ways(work)
    fill_steps(&work.grid, &caster)
    caster.steps_left[index] = downhill(&work.grid, labels, start, 0xFF)
    cdef bint has_arrived = cast_from_cell(work, &caster, start, index, 0)
    while not has_arrived and number < caster.count:
        has_arrived = cast_from_ray(work, &caster, number)
        number += 1
    return trace_back(work, &caster, start) if has_arrived else DECLINED
