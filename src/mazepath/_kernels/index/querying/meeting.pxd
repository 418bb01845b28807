"""Find the hub at which the climbs from the two ends meet most cheaply."""

from libc.math cimport INFINITY
from libc.stdint cimport int16_t, int32_t

from mazepath._kernels.index.ledger cimport bytes_in
from mazepath._kernels.index.querying.climb cimport Climb, Visit
from mazepath._kernels.index.tables cimport LANDMARKS, LONGEST_RANGE, Index, Tables


cdef struct Meeting:
    double weight  # infinite if there is no route
    int32_t hub
    int32_t visit  # where the second climb reaches the hub, or a label that has it
    Py_ssize_t work

cdef struct Extent:
    # By way of its labelled visits, an end is `near` each landmark, and seems no more than `far`.
    int16_t[LANDMARKS] near
    int16_t[LANDMARKS] far


cdef inline int16_t lesser(int16_t a, int16_t b) noexcept nogil:
    return a if a < b else b


cdef inline int16_t greater(int16_t a, int16_t b) noexcept nogil:
    return a if a > b else b


cdef inline void set_bounds(const Index* index, Climb* climb, const Climb* other) noexcept nogil:
    """Bound the weight of any route by each labelled visit, to the end of the other climb."""
    cdef double unit = index.tables.range_unit[0], units = 1 / unit
    cdef const int16_t* ranges
    cdef Py_ssize_t i, j
    cdef int16_t steps, gap
    cdef Extent extent
    for j in range(LANDMARKS):
        extent.near[j], extent.far[j] = LONGEST_RANGE, 0
    for i in range(1, other.count + 1):
        if other.visits[i].node < index.labelled:
            ranges = index.tables.ranges + <Py_ssize_t>other.visits[i].node * LANDMARKS
            steps = <int16_t>min(other.visits[i].weight * units, <double>LONGEST_RANGE)
            for j in range(LANDMARKS):
                extent.near[j] = lesser(extent.near[j], ranges[j] + steps)
                extent.far[j] = greater(extent.far[j], ranges[j] - steps)
    for i in range(1, climb.count + 1):
        if climb.visits[i].node < index.labelled:
            ranges, gap = index.tables.ranges + <Py_ssize_t>climb.visits[i].node * LANDMARKS, 0
            for j in range(LANDMARKS):
                gap = greater(gap, greater(extent.near[j] - ranges[j], ranges[j] - extent.far[j]))
            climb.visits[i].bound += (gap - 2) * unit  # rounding may have widened the gap


cdef inline Py_ssize_t likeliest(const Index* index, const Climb* climb) noexcept nogil:
    """Return the labelled visit with the lowest bound, or 0."""
    cdef Py_ssize_t i, found = 0
    cdef double least = INFINITY
    for i in range(1, climb.count + 1):
        if climb.visits[i].node < index.labelled and climb.visits[i].bound < least:
            found, least = i, climb.visits[i].bound
    return found


cdef inline Py_ssize_t spread(const Tables* tables, Visit visit, double* to_hubs) noexcept nogil:
    cdef Py_ssize_t i, first = tables.first_hub[visit.node], last = tables.first_hub[visit.node + 1]
    cdef double* to_hub
    for i in range(first, last):
        to_hub = to_hubs + tables.hubs[i]
        to_hub[0] = min(to_hub[0], visit.weight + tables.hub_weights[i])
    return last - first


cdef inline void wipe(const Tables* tables, int32_t node, double* to_hubs) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(tables.first_hub[node], tables.first_hub[node + 1]):
        to_hubs[tables.hubs[i]] = INFINITY


cdef inline void probe(
    const Tables* tables, const Climb* climb, int32_t number, const double* to_hubs, Meeting* best
) noexcept nogil:
    cdef Visit visit = climb.visits[number]
    cdef Py_ssize_t i, first = tables.first_hub[visit.node], last = tables.first_hub[visit.node + 1]
    cdef double least = INFINITY
    for i in range(first, last):
        least = min(least, to_hubs[tables.hubs[i]] + tables.hub_weights[i])
    best.work += last - first
    if least + visit.weight < best.weight:
        i = first
        while to_hubs[tables.hubs[i]] + tables.hub_weights[i] != least:
            i += 1
        best.weight, best.hub, best.visit = least + visit.weight, tables.hubs[i], number


cdef inline void meet_directly(
    const Climb* first, const Climb* second, Meeting* best
) noexcept nogil:
    cdef Py_ssize_t i
    cdef int32_t node
    cdef double weight
    for i in range(1, second.count + 1):
        node = second.visits[i].node
        weight = first.visits[first.visit_of[node]].weight + second.visits[i].weight
        if weight < best.weight:
            best.weight, best.hub, best.visit = weight, node, i


cdef inline bint may_beat(const Index* index, const Visit* visit, double weight) noexcept nogil:
    return visit.bound < weight and visit.node < index.labelled


cdef inline Meeting meet(
    const Index* index, Climb* first, Climb* second, double* to_hubs
) noexcept nogil:
    """Find the meeting. `to_hubs`, by labelled node, is all infinite before and after."""
    cdef const Tables* tables = &index.tables
    cdef Meeting best = Meeting(INFINITY, 0, 0, 0)
    cdef Py_ssize_t i
    if index.labelled < index.nodes:
        meet_directly(first, second, &best)
    cdef bint bounded = bytes_in(tables.ranges) and first.count * second.count > 2
    if bounded:
        set_bounds(index, first, second)
        set_bounds(index, second, first)
    cdef Py_ssize_t opener = likeliest(index, first), closer = likeliest(index, second)
    if not (opener and closer):
        return best
    # The likeliest pair gives a route to beat, and that rules out most of the other visits.
    cdef Py_ssize_t spread_first = spread(tables, first.visits[opener], to_hubs), spread_later = 0
    if bounded:
        probe(tables, second, closer, to_hubs, &best)
    cdef double to_beat = best.weight
    for i in range(1, first.count + 1):
        if i != opener and may_beat(index, first.visits + i, to_beat):
            spread_later += spread(tables, first.visits[i], to_hubs)
    if spread_later or not bounded:
        probe(tables, second, closer, to_hubs, &best)
    for i in range(1, second.count + 1):
        if i != closer and may_beat(index, second.visits + i, best.weight):
            probe(tables, second, i, to_hubs, &best)
    for i in range(1, first.count + 1):
        if i == opener or may_beat(index, first.visits + i, to_beat):
            wipe(tables, first.visits[i].node, to_hubs)
    best.work += spread_first + spread_later
    return best
