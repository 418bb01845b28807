"""Among the shortest routes, one that turns least.

A search from the goals has left labels, which tell the steps that lie on a shortest route. Cast
straight rays along such steps, breadth first: from the start, then from every cell that those
rays lit, and so on. Each generation of rays is one more turn. A ray uses up the steps that it
takes, since a later one could do no better by them.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.stdlib cimport free

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.base.memory cimport doubled, out_of_memory, resized
from mazepath._kernels.base.stack cimport stack_push, stack_reverse
from mazepath._kernels.grid.bit_grid cimport bit_of, flip_bit, has_bit, index_of, is_flat
from mazepath._kernels.grid.places cimport cell_of, col_step, heading_of, row_step, step
from mazepath._kernels.search.cell_values cimport cell_ways
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.flood cimport fresh_cells
from mazepath._kernels.search.planes cimport Plane, note, plane_free
from mazepath._kernels.search.query cimport Ends, is_among, start_of
from mazepath._kernels.search.workspace cimport scratch

cdef struct Ray:
    place_t origin  # with its heading
    uint32_t length  # as far as the last cell that it was the first to light
    uint32_t parent  # the ray on which its origin lies

cdef struct Rays:
    Ray* items  # those that lit a cell
    Py_ssize_t size, capacity
    Plane unlit

cdef struct Caster:
    Rays* rays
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


cdef void release(void* rays) noexcept nogil:
    free((<Rays*>rays).items)
    plane_free(&(<Rays*>rays).unlit)


cdef inline int add_ray(Rays* rays, Ray ray) except -1 nogil:
    if rays.size == rays.capacity:
        if rays.size >> 32:
            out_of_memory()
        rays.items = <Ray*>resized(rays.items, doubled(rays.size, 64), sizeof(Ray))
        rays.capacity = doubled(rays.size, 64)
    rays.items[rays.size] = ray
    rays.size += 1
    return 0


cdef inline int cast(
    Workspace* work, const Caster* caster, place_t cell, int64_t index, int heading, uint32_t parent
) except -1 nogil:
    """Return 1 if the ray ends on a goal."""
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
            note(&caster.rays.unlit.log, cell)
            steps_left[index] = caster.downhill(
                &work.grid, caster.labels, cell, caster.onward[heading]
            )
            ray.length, is_goal = length, steps_left[index] == 0 and is_among(cell, caster.goals)
    worked(&work.poll, length)
    if ray.length:
        add_ray(caster.rays, ray)
    return is_goal


cdef int cast_from_cell(
    Workspace* work, const Caster* caster, place_t cell, int64_t index, uint32_t parent
) except -1 nogil:
    while caster.steps_left[index]:
        if cast(work, caster, cell, index, lowest_bit(caster.steps_left[index]), parent):
            return 1
    return 0


cdef int cast_from_ray(Workspace* work, const Caster* caster, uint32_t number) except -1 nogil:
    cdef Ray ray = caster.rays.items[number]
    cdef place_t cell = cell_of(ray.origin)
    cdef int64_t _, index = index_of(&work.grid, cell)
    for _ in range(ray.length):
        cell += caster.place_steps[heading_of(ray.origin)]
        index += caster.index_steps[heading_of(ray.origin)]
        if caster.steps_left[index] and cast_from_cell(work, caster, cell, index, number):
            return 1
    return 0


cdef int trace_back(Workspace* work, const Rays* rays, place_t start) except -1 nogil:
    cdef Ray ray = rays.items[rays.size - 1]
    cdef place_t cell = cell_of(ray.origin) + ray.length * step(heading_of(ray.origin))
    stack_push(&work.route, cell)
    while cell != start:
        worked(&work.poll, 1)
        if cell == cell_of(ray.origin):
            ray = rays.items[ray.parent]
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
        caster.bit_steps[heading] = row_step(heading) * 8 * grid.pitch + col_step(heading)
        caster.index_steps[heading] = row_step(heading) * grid.cols + col_step(heading)
        caster.onward[heading] = (turns << heading | turns >> (8 - heading)) & 0xFF


cdef int cast_rays(
    Workspace* work, const Query* query, Downhill downhill, const void* labels
) except -1 nogil:
    """Decline if the labels lead to no goal."""
    cdef Rays* rays = <Rays*>scratch(work, sizeof(Rays), release)
    cdef place_t start = start_of(query)
    cdef int64_t number = 0, index = index_of(&work.grid, start)
    cdef Caster caster
    caster.rays, caster.goals = rays, query.targets
    caster.downhill, caster.labels = downhill, labels
    caster.unlit = fresh_cells(work, &rays.unlit)
    caster.steps_left = cell_ways(work)
    fill_steps(&work.grid, &caster)
    rays.size = 0
    caster.steps_left[index] = downhill(&work.grid, labels, start, 0xFF)
    cdef bint has_arrived = cast_from_cell(work, &caster, start, index, 0)
    while not has_arrived and number < rays.size:
        has_arrived = cast_from_ray(work, &caster, number)
        number += 1
    return trace_back(work, rays, start) if has_arrived else DECLINED
