"""One step of a frontier sweep (Knuth's simpath): decide all the undecided edges of a junction.

The edges chosen so far form fragments of a route. All that matters for the rest is a state: a
5-bit code for each junction on the frontier, twelve to a word.

    UNUSED      no edge chosen yet
    THROUGH     two edges chosen
    TO_END      the tip of a fragment that leads to an end of the route, or that end itself
    TO_SLOT + s the tip of a fragment whose other tip is in slot s

A step turns one layer of states into the next, and records an arc for each choice of edges.
"""

from libc.stdint cimport UINT64_MAX, int32_t, uint8_t, uint64_t

from mazepath._kernels.poll cimport Poll, new_poll, worked

cdef enum:
    UNUSED, THROUGH, TO_END, TO_SLOT

cdef struct State:
    uint64_t words[2]  # all ones once the route is complete

cdef struct Layer:
    State* states
    int32_t* table  # a hash table of state numbers plus one
    int32_t* sources
    int32_t* targets
    uint8_t* choices
    Py_ssize_t state_count, arc_count
    uint64_t table_size

cdef int[24] WORD = [slot // 12 for slot in range(24)]
cdef int[24] SHIFT = [slot % 12 * 5 for slot in range(24)]
cdef uint64_t TIP_BITS = sum([0b11110 << 5 * slot for slot in range(12)])


cdef inline int code_at(const State* state, int slot) noexcept nogil:
    return state.words[WORD[slot]] >> SHIFT[slot] & 31


cdef inline void set_code(State* state, int slot, uint64_t code) noexcept nogil:
    cdef uint64_t* word = &state.words[WORD[slot]]
    word[0] = word[0] & ~(<uint64_t>31 << SHIFT[slot]) | code << SHIFT[slot]


cdef inline void add_arc(
    Layer* layer, const State* state, int32_t source, int choice
) noexcept nogil:
    cdef uint64_t low = state.words[0], high = state.words[1]
    cdef uint64_t hashed = (low ^ low >> 31 ^ high * 0xBF58476D1CE4E5B9ULL) * 0x9E3779B97F4A7C15ULL
    cdef uint64_t slot = (hashed >> 32) * layer.table_size >> 32
    cdef int32_t number = layer.table[slot]
    while number and (
        layer.states[number - 1].words[0] != low or layer.states[number - 1].words[1] != high
    ):
        slot = slot + 1 if slot + 1 < layer.table_size else 0
        number = layer.table[slot]
    if not number:
        layer.states[layer.state_count].words[0] = low
        layer.states[layer.state_count].words[1] = high
        layer.state_count += 1
        number = layer.table[slot] = layer.state_count
    layer.sources[layer.arc_count], layer.targets[layer.arc_count] = source, number - 1
    layer.choices[layer.arc_count] = choice
    layer.arc_count += 1


cdef inline int attach(State* state, int slot) noexcept nogil:
    """Add an edge at this slot. Return the code of the tip it then leads to, or THROUGH."""
    cdef int code = code_at(state, slot)
    set_code(state, slot, THROUGH)
    return TO_SLOT + slot if code == UNUSED else code


cdef inline bint join_tips(State* state, int a, int b) noexcept nogil:
    """Make two tips the ends of one fragment. Return whether that can be part of a route."""
    if a == TO_END and b == TO_END:
        if (state.words[0] | state.words[1]) & TIP_BITS:
            return False
        state.words[0] = state.words[1] = UINT64_MAX
        return True
    if a != TO_END:
        set_code(state, a - TO_SLOT, b)
    if b != TO_END:
        set_code(state, b - TO_SLOT, a)
    return True


cdef inline void extend_tip(
    Layer* layer, const State* state, int32_t source, int tip, int slot, int choice
) noexcept nogil:
    """Try an edge to `slot` from a fragment whose far end is `tip`."""
    cdef State result = state[0]
    cdef int other = attach(&result, slot)
    if other != THROUGH and tip != TO_SLOT + slot and join_tips(&result, tip, other):
        add_arc(layer, &result, source, choice)


cdef inline void decide_edges(
    Layer* layer, const State* state, int32_t source, int code, const int* slots, int edges
) noexcept nogil:
    cdef State half
    cdef int first, second, tip
    if code >= TO_END:
        for first in range(edges):
            extend_tip(layer, state, source, code, slots[first], 1 << first)
        return
    add_arc(layer, state, source, 0)
    for first in range(edges - 1 if code == UNUSED else 0):
        half = state[0]
        tip = attach(&half, slots[first])
        if tip != THROUGH:
            for second in range(first + 1, edges):
                extend_tip(layer, &half, source, tip, slots[second], 1 << first | 1 << second)


def sweep_junction(
    const uint64_t[:, ::1] before not None,
    int slot,
    bint is_first_and_end,
    list edge_slots,
    list end_slots,
    uint64_t[:, ::1] after not None,
    int32_t[::1] table not None,
    int32_t[:, ::1] arcs not None,
    uint8_t[::1] choices not None,
):
    """Return how many states and arcs were written, or None if the arrays are too small.

    `edge_slots` are where the junction's undecided edges lead, and `end_slots` are those of
    them at which an end of the route joins the frontier. `table` must be zero.
    """
    cdef Layer layer = Layer(
        <State*>&after[0, 0], &table[0], &arcs[0, 0], &arcs[1, 0], &choices[0], 0, 0, len(table)
    )
    cdef int code, edges = len(edge_slots)
    cdef int[8] slots = edge_slots + [0] * (8 - edges)
    cdef Py_ssize_t source, most_states = after.shape[0] - 29, most_arcs = choices.shape[0] - 29
    cdef State state, joining = State([0, 0])
    cdef Poll poll = new_poll()
    cdef bint fits = True
    for end in end_slots:
        set_code(&joining, end, TO_END)
    with nogil:
        for source in range(before.shape[0]):
            worked(&poll, 2)
            # A state has 29 choices at most: no edge, or two of eight.
            if layer.state_count > most_states or layer.arc_count > most_arcs:
                fits = False
                break
            state.words[0], state.words[1] = before[source, 0], before[source, 1]
            if state.words[0] == UINT64_MAX:
                add_arc(&layer, &state, source, 0)
                continue
            code = TO_END if is_first_and_end else code_at(&state, slot)
            set_code(&state, slot, UNUSED)
            state.words[0] |= joining.words[0]
            state.words[1] |= joining.words[1]
            decide_edges(&layer, &state, source, code, slots, edges)
    return (layer.state_count, layer.arc_count) if fits else None
