"""One step of a frontier sweep (Knuth's simpath): decide all the undecided edges of a junction.

The edges chosen so far form fragments of a route. All that matters for the rest is a state: a
5-bit code for each junction on the frontier, twelve to a word.

    UNUSED      no edge chosen yet
    THROUGH     two edges chosen
    TO_END      the tip of a fragment that leads to an end of the route, or that end itself
    TO_SLOT + s the tip of a fragment whose other tip is in slot s

A step turns one layer of states into the next, and records an arc for each choice of edges.
"""

from libc.stdint cimport UINT64_MAX, int32_t, uint8_t, uint32_t, uint64_t

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.intrinsics cimport prefetch

cdef enum:
    UNUSED, THROUGH, TO_END, TO_SLOT

cdef enum:
    MOST_CHOICES = 29  # no edge, or two of eight
    BATCH = 64
    SPARE = BATCH + MOST_CHOICES

SPARE_ROOM = SPARE  # a step stops this short of the end of its arrays

cdef struct State:
    uint64_t low, high  # all ones once the route is complete

cdef struct Edge:
    int at      # the slot it leads to, as a tip's code
    int beyond  # the tip at the other end of that slot's fragment
    int bit

cdef struct Layer:
    State* states
    int32_t* table  # a hash table of state numbers plus one
    int32_t* sources
    int32_t* targets
    uint8_t* choices
    Py_ssize_t state_count, arc_count
    uint64_t table_size
    State* results  # of the arcs whose targets are yet to be looked up

# For each tip's code: a 1 in the slot it names. TO_END names none.
cdef State[32] UNITS
cdef int tip
for tip in range(TO_SLOT, TO_SLOT + 12):
    UNITS[tip].low = UNITS[tip + 12].high = 1ULL << 5 * (tip - TO_SLOT)
cdef uint64_t TIP_BITS = sum([0b11110 << 5 * slot for slot in range(12)])


cdef inline int code_at(State state, int slot) noexcept nogil:
    return (state.low >> 5 * slot if slot < 12 else state.high >> 5 * (slot - 12)) & 31


cdef inline State with_code(State state, int tip, uint64_t code) noexcept nogil:
    cdef uint64_t low = UNITS[tip].low, high = UNITS[tip].high
    return State(state.low & ~(31 * low) | code * low, state.high & ~(31 * high) | code * high)


cdef inline void add_arc(
    Layer* layer, State result, int32_t source, int choice, bint is_valid
) noexcept nogil:
    layer.results.low, layer.results.high = result.low, result.high
    layer.sources[layer.arc_count], layer.choices[layer.arc_count] = source, choice
    layer.results += is_valid
    layer.arc_count += is_valid


cdef inline void join_tips(
    Layer* layer, State state, int32_t source, int a, int b, int choice, bint is_valid
) noexcept nogil:
    """Make two tips the ends of one fragment."""
    state = with_code(with_code(state, a, b), b, a)
    if (a == TO_END) & (b == TO_END):
        is_valid &= not (state.low | state.high) & TIP_BITS
        state = State(UINT64_MAX, UINT64_MAX)
    add_arc(layer, state, source, choice, is_valid)


cdef inline void decide_edges(
    Layer* layer, State state, int32_t source, int code, const int* slots, int edges
) noexcept nogil:
    cdef Edge[9] usable
    cdef Edge a, b
    cdef int i, j, found, count = 0
    if code <= THROUGH:
        add_arc(layer, state, source, 0, True)
        if code == THROUGH:
            return
    for i in range(edges):
        found = code_at(state, slots[i])
        usable[count] = Edge(TO_SLOT + slots[i], found if found else TO_SLOT + slots[i], 1 << i)
        count += found != THROUGH
    for i in range(count):
        a = usable[i]
        if code != UNUSED:
            join_tips(
                layer, with_code(state, a.at, THROUGH), source, code, a.beyond, a.bit, code != a.at
            )
            continue
        for j in range(i):
            b = usable[j]
            join_tips(
                layer, with_code(with_code(state, a.at, THROUGH), b.at, THROUGH), source,
                a.beyond, b.beyond, a.bit | b.bit, (a.at != b.at) & (a.beyond != b.at),
            )


cdef inline uint64_t unused_slots(uint64_t word) noexcept nogil:
    """Only the lowest bit of each slot has meaning."""
    cdef uint64_t pairs = word | word >> 1
    return ~(pairs | pairs >> 2 | word >> 4)


cdef inline void look_up_targets(Layer* layer, State* results, State spent) noexcept nogil:
    """Number the batch's results. Working in passes lets their cache misses overlap."""
    cdef Py_ssize_t i, count = layer.results - results
    cdef int32_t* targets = layer.targets + layer.arc_count - count
    cdef uint64_t hashed, slot
    cdef int32_t number
    for i in range(count):
        results[i].low |= spent.low & unused_slots(results[i].low)
        results[i].high |= spent.high & unused_slots(results[i].high)
        hashed = results[i].low ^ results[i].high * 0xBF58476D1CE4E5B9ULL
        hashed = (hashed ^ hashed >> 31) * 0x9E3779B97F4A7C15ULL
        targets[i] = (hashed >> 32) * layer.table_size >> 32
        prefetch(layer.table + <uint32_t>targets[i])
    for i in range(count):
        slot = <uint32_t>targets[i]
        number = layer.table[slot]
        while number and (
            layer.states[number - 1].low ^ results[i].low
            | layer.states[number - 1].high ^ results[i].high
        ):
            slot = slot + 1 if slot + 1 < layer.table_size else 0
            number = layer.table[slot]
        if not number:
            layer.states[layer.state_count] = State(results[i].low, results[i].high)
            layer.state_count += 1
            number = layer.table[slot] = layer.state_count
        targets[i] = number - 1
    layer.results = results


def sweep_junction(
    const uint64_t[:, ::1] before not None,
    int slot,
    bint is_first_and_end,
    list edge_slots,
    list end_slots,
    list spent_slots,
    uint64_t[:, ::1] after not None,
    int32_t[::1] table not None,
    int32_t[:, ::1] arcs not None,
    uint8_t[::1] choices not None,
):
    """Return how many states and arcs were written, or None if the arrays are too small.

    `edge_slots` are where the junction's undecided edges lead. Of those, `end_slots` are where
    an end of the route joins the frontier, and `spent_slots` have under two edges left, so that
    no route can still pass through. `table` must be zero.
    """
    cdef State[SPARE] results
    cdef Layer layer = Layer(
        <State*>&after[0, 0], &table[0], &arcs[0, 0], &arcs[1, 0], &choices[0], 0, 0, len(table),
        &results[0],
    )
    cdef int code, edges = len(edge_slots)
    cdef int[8] slots = edge_slots + [0] * (8 - edges)
    cdef Py_ssize_t source = 0
    cdef Py_ssize_t most_states = after.shape[0] - SPARE, most_arcs = len(choices) - SPARE
    cdef State state, joining = State(0, 0), spent = State(0, 0)
    cdef Poll poll = new_poll()
    for end in end_slots:
        joining = with_code(joining, TO_SLOT + end, TO_END)
    for spent_slot in spent_slots:
        spent = with_code(spent, TO_SLOT + spent_slot, THROUGH)
    with nogil:
        while source < before.shape[0]:
            worked(&poll, BATCH)
            if layer.state_count > most_states or layer.arc_count > most_arcs:
                break
            while source < before.shape[0] and layer.results - results < BATCH:
                state = State(before[source, 0], before[source, 1])
                if state.low == UINT64_MAX:
                    add_arc(&layer, state, source, 0, True)
                else:
                    code = TO_END if is_first_and_end else code_at(state, slot)
                    state = with_code(state, TO_SLOT + slot, UNUSED)
                    state = State(state.low | joining.low, state.high | joining.high)
                    decide_edges(&layer, state, source, code, slots, edges)
                source += 1
            look_up_targets(&layer, results, spent)
    return (layer.state_count, layer.arc_count) if source == before.shape[0] else None
