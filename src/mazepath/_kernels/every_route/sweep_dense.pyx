"""Count routes through a grid a cell at a time, in place, with a count for every Motzkin word.

The idea is that of Iwashita, Nakazawa, Kawahara, Uno and Minato (2013). A word has a symbol for
each column, two bits each from the lowest, which says what crosses the frontier there: nothing,
the left or right foot of an arc, or a piece of route that leads to the start or the goal.

    . ( . E ) ( )      the symbol in the next cell's column enters it from the left or from above

Where the next cell is entered from both sides it is full. Such a state has a word with that
column left out, and its count is in a second array. Moving on by one cell then falls into small
groups, one for each shortened word. No group writes what another reads, so they may run in any
order, on any thread.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t, uint8_t

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.intrinsics cimport lowest_bit, publish, published

import numpy as np

cdef enum:
    NOTHING, LEFT, RIGHT, END

cdef enum:
    BITS = 60  # of a limb, so that the 15 counts that a group may add up need no carries between
    SLICES = 128  # of the array, which threads claim one at a time
    HIDDEN = 15  # deeper than arcs can nest: the scan has left the arc that it began in

LIMB_BITS = BITS
SYMBOLS = NOTHING, LEFT, RIGHT, END

cdef enum Action:
    CROSS, STOP, SEAL, ATTACH

cdef struct Run:  # the words that share a high half (see motzkin_words.py)
    int64_t first_rank
    int32_t size
    int32_t first_low

cdef struct Table:
    uint64_t* counts
    Py_ssize_t limbs
    int length, low_bits
    uint64_t low_mask
    const Run* runs  # by high half
    const int32_t* places  # in its run, by low half
    const int32_t* highs
    const int32_t* lows
    Py_ssize_t high_count

cdef struct Stage:
    Table whole, shortened
    const Table* source  # the one whose words are gone through
    int shift  # of the cell's symbol
    uint64_t[4] twice  # each symbol, in that column and the next
    uint64_t down  # all ones if the cell has a step down
    Py_ssize_t limbs  # of all the tables
    uint64_t absent  # the bits that are 0 in every word with a count

# The main loop is compiled once for each small number of limbs, so that they stay in registers.
cdef struct OneLimb:
    uint64_t[1] limbs
cdef struct TwoLimbs:
    uint64_t[2] limbs
cdef struct ThreeLimbs:
    uint64_t[3] limbs
cdef struct FourLimbs:
    uint64_t[4] limbs
cdef struct AnyWidth:
    uint8_t unused

ctypedef fused Width:
    OneLimb
    TwoLimbs
    ThreeLimbs
    FourLimbs
    AnyWidth

cdef struct Scan:
    uint8_t visible, depth

# By the foot that opens an arc as the scan meets it, the depth so far, and the next four symbols.
cdef Scan[2][HIDDEN + 1][256] SCANS


cdef Scan scan_of(int opening, int depth, int symbols) noexcept:
    cdef int i, shift, symbol, visible = 0
    for i in range(4):
        shift = 2 * i if opening == LEFT else 6 - 2 * i
        symbol = symbols >> shift & 3
        if depth == 0 and symbol in (opening, END):
            visible |= 1 << shift
        if depth != HIDDEN and symbol in (LEFT, RIGHT):
            depth = depth + 1 if symbol == opening else depth - 1 if depth else HIDDEN
    return Scan(visible, depth)


cdef void fill_scans() noexcept:
    cdef int depth, symbols
    for depth in range(HIDDEN + 1):
        for symbols in range(256):
            SCANS[0][depth][symbols] = scan_of(LEFT, depth, symbols)
            SCANS[1][depth][symbols] = scan_of(RIGHT, depth, symbols)


fill_scans()


cdef inline uint64_t visible_from(uint64_t word, int shift, int length) noexcept nogil:
    """Mark the ends, and the near feet of arcs, that no arc parts from the empty pair here."""
    cdef uint64_t visible = 0, below = word << 8 & ((<uint64_t>256 << shift) - 1)
    cdef Scan scan = Scan(0, 0)
    cdef int at
    for at in range(shift, 0, -8):
        scan = SCANS[1][scan.depth][below >> at & 255]
        visible |= <uint64_t>scan.visible << at
    visible >>= 8
    scan.depth = 0
    for at in range(shift + 4, 2 * length, 8):
        scan = SCANS[0][scan.depth][word >> at & 255]
        visible |= <uint64_t>scan.visible << at
    return visible


cdef inline uint64_t low_part(uint64_t word, int bits) noexcept nogil:
    return word & ((<uint64_t>1 << bits) - 1)


cdef inline uint64_t with_gap(const Stage* stage, uint64_t word) noexcept nogil:
    """Insert NOTHING in the cell's column."""
    return word + 3 * (word & ~<uint64_t>0 << stage.shift)


cdef inline uint64_t pair(const Stage* stage, uint64_t here, uint64_t there) noexcept nogil:
    """Return a word with these symbols in the cell's column and the next."""
    return (here | there << 2) << stage.shift


cdef inline uint64_t* count_of(const Table* table, uint64_t word) noexcept nogil:
    cdef int32_t place = table.places[word & table.low_mask]
    return table.counts + (table.runs[word >> table.low_bits].first_rank + place) * table.limbs


cdef inline bint has_word(const Table* table, uint64_t word) noexcept nogil:
    """`word` must have as many left feet as right ones, and the table's number of ends."""
    return table.places[word & table.low_mask] < table.runs[word >> table.low_bits].size


cdef inline void add(uint64_t* total, const uint64_t* term, Py_ssize_t limbs) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(limbs):
        total[i] += term[i]


cdef inline void add_and_carry(
    uint64_t* total, const uint64_t* term, Py_ssize_t limbs
) noexcept nogil:
    cdef uint64_t partial = 0
    cdef Py_ssize_t i
    for i in range(limbs):
        partial = (partial >> BITS) + total[i] + term[i]
        total[i] = low_part(partial, BITS)


cdef inline void clear(uint64_t* count, Py_ssize_t limbs) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(limbs):
        count[i] = 0


cdef inline Py_ssize_t limbs_in_use(const Stage* stage, Width* width) noexcept nogil:
    if Width is AnyWidth:
        return stage.limbs
    else:
        return sizeof(Width) // sizeof(uint64_t)


cdef inline void cross_with_one(
    const Stage* stage, Width* width, uint64_t word, uint64_t* full, uint64_t symbol
) noexcept nogil:
    """One piece passes this cell and the next. `word` has NOTHING, then `symbol`."""
    cdef uint64_t* there = count_of(&stage.whole, word)
    cdef const uint64_t* here = count_of(&stage.whole, word ^ stage.twice[symbol])
    cdef uint64_t before, partial = 0
    cdef Py_ssize_t i
    for i in range(limbs_in_use(stage, width)):
        before = there[i]
        partial = (partial >> BITS) + before + here[i] + full[i]
        there[i], full[i] = low_part(partial, BITS), before & stage.down


cdef inline void gather(
    const Stage* stage, uint64_t* total, uint64_t word, Py_ssize_t limbs
) noexcept nogil:
    if has_word(&stage.whole, word):
        add(total, count_of(&stage.whole, word), limbs)


cdef inline void cross_with_none(
    const Stage* stage, Width* width, uint64_t word, uint64_t* full
) noexcept nogil:
    """An arc may begin in the two cells, or two pieces may have joined there."""
    cdef Py_ssize_t i, limbs = limbs_in_use(stage, width)
    cdef uint64_t* empty = count_of(&stage.whole, word)
    cdef uint64_t symbol, foot, cut, partial = 0
    cdef uint64_t visible = visible_from(word, stage.shift, stage.whole.length)
    cdef int at
    cdef Width registers
    cdef uint64_t* joined = full if Width is AnyWidth else <uint64_t*>&registers
    if stage.down:
        add_and_carry(count_of(&stage.whole, word | pair(stage, LEFT, RIGHT)), empty, limbs)
    add_and_carry(empty, full, limbs)
    clear(joined, limbs)
    # Undo a join in every way: cut the arc overhead, an arc alongside, or a piece to an end.
    gather(stage, joined, word | pair(stage, RIGHT, LEFT), limbs)
    while visible:
        at = lowest_bit(visible)
        visible &= visible - 1
        symbol = word >> at & 3
        if symbol != END:
            gather(stage, joined, word ^ <uint64_t>3 << at | stage.twice[symbol], limbs)
        else:
            foot = LEFT if at > stage.shift else RIGHT
            cut = word ^ foot << at
            gather(stage, joined, cut | pair(stage, foot, END), limbs)
            gather(stage, joined, cut | pair(stage, END, foot), limbs)
    for i in range(limbs):
        partial = (partial >> BITS) + joined[i]
        full[i] = low_part(partial, BITS)


cdef void cross_run(const Stage* shared, Width* width, uint64_t high) noexcept nogil:
    cdef Stage stage = shared[0]  # a copy, which the compiler knows that no count overwrites
    cdef const Table* table = &stage.shortened
    cdef const Run* run = table.runs + high
    cdef uint64_t* full = table.counts + run.first_rank * table.limbs
    cdef uint64_t word, symbol
    cdef int32_t low
    high <<= table.low_bits
    for low in table.lows[run.first_low : run.first_low + run.size]:
        word = high | low
        if not word & stage.absent:
            symbol = word >> stage.shift & 3
            if symbol:
                cross_with_one(&stage, width, with_gap(&stage, word), full, symbol)
            else:
                cross_with_none(&stage, width, with_gap(&stage, word), full)
        full += table.limbs


cdef inline int other_foot(uint64_t word, int shift) noexcept nogil:
    cdef uint64_t symbol, foot = word >> shift & 3
    cdef int depth = 1
    while depth:
        shift += 2 if foot == LEFT else -2
        symbol = word >> shift & 3
        depth += (symbol == foot) - (symbol == foot ^ 3)
    return shift


cdef void attach_end(const Stage* stage, uint64_t word, const uint64_t* count) noexcept nogil:
    """The cell is an end: as if one more piece entered it. The tables have room for that end."""
    cdef uint64_t symbol = word >> stage.shift & 3
    cdef const Table* table = &stage.whole
    if symbol == END:
        return
    if symbol == NOTHING:
        word |= <uint64_t>END << stage.shift
    else:
        word |= <uint64_t>END << other_foot(word, stage.shift)
        word = low_part(word, stage.shift) | word >> (stage.shift + 2) << stage.shift
        table = &stage.shortened
    if has_word(table, word):
        add_and_carry(count_of(table, word), count, stage.limbs)


cdef void act_on_run(const Stage* stage, Action action, uint64_t high) noexcept nogil:
    """The actions other than CROSS, which are rare enough to share a loop."""
    cdef const Table* table = stage.source
    cdef const Run* run = table.runs + high
    cdef uint64_t* count = table.counts + run.first_rank * table.limbs
    cdef uint64_t word, absent = stage.absent
    cdef Py_ssize_t stride = table.limbs
    cdef int32_t low
    high <<= table.low_bits
    for low in table.lows[run.first_low : run.first_low + run.size]:
        word = high | low
        if word & absent:
            pass
        elif action == STOP:
            add_and_carry(count_of(&stage.whole, with_gap(stage, word)), count, stage.limbs)
            clear(count, stage.limbs)
        elif action == ATTACH:
            attach_end(stage, word, count)
        elif word >> stage.shift & 3:
            clear(count, stage.limbs)
        count += stride


cdef inline void dispatch(const Stage* stage, Action action, uint64_t high) noexcept nogil:
    if action != CROSS:
        act_on_run(stage, action, high)
    elif stage.limbs == 1:
        cross_run(stage, <OneLimb*>NULL, high)
    elif stage.limbs == 2:
        cross_run(stage, <TwoLimbs*>NULL, high)
    elif stage.limbs == 3:
        cross_run(stage, <ThreeLimbs*>NULL, high)
    elif stage.limbs == 4:
        cross_run(stage, <FourLimbs*>NULL, high)
    else:
        cross_run(stage, <AnyWidth*>NULL, high)


cdef int act(
    const Stage* stage, Action action, size_t* claims, int first, const uint8_t[::1] cancelled
) except -1 nogil:
    """Do the slices that no other thread has claimed, from the one numbered `first`."""
    cdef const Table* table = stage.source
    cdef Poll poll = new_poll()
    cdef Py_ssize_t turn, part, i
    cdef uint64_t high
    poll.cancelled = &cancelled[0]
    for turn in range(first, first + SLICES):
        part = turn % SLICES
        if published(claims + part) or not publish(claims + part, 1):
            continue
        for i in range(part * table.high_count // SLICES, (part + 1) * table.high_count // SLICES):
            high = table.highs[i]
            if not high << table.low_bits & stage.absent:
                dispatch(stage, action, high)
                worked(&poll, table.runs[high].size * stage.limbs)
    return 0


@cython.final
cdef class WordCounts:
    """A count for each of `words`, all 0 at first, with room to grow to `most_limbs`.

    The sweep waits mostly for memory, so the counts lie no further apart than they need to yet.
    """

    cdef Table table
    cdef object words, counts

    def __init__(self, words, Py_ssize_t most_limbs):
        self.words, self.counts = words, np.zeros(words.count * most_limbs, np.uint64)
        cdef uint64_t[::1] counts = self.counts
        cdef const uint8_t[::1] runs = words.runs.view(np.uint8)
        cdef const int32_t[::1] places = words.places, highs = words.highs, lows = words.lows
        self.table = Table(
            &counts[0], 1, words.length, 2 * words.low_length, places.shape[0] - 1,
            <const Run*>&runs[0], &places[0], &highs[0], &lows[0], highs.shape[0],
        )

    def limbs_of(self, uint64_t word):
        """Return the limbs of the count of a word, which must be one of `words`."""
        cdef Py_ssize_t first = count_of(&self.table, word) - self.table.counts
        return self.counts[first : first + self.table.limbs]

    cdef widen(self, Py_ssize_t limbs):
        """Spread the counts out in place, from the last, so that each has this many limbs."""
        cdef uint64_t* counts = self.table.counts
        cdef Py_ssize_t rank, i, old = self.table.limbs, count = self.words.count
        cdef Poll poll = new_poll()
        if count * limbs > len(self.counts):
            raise RuntimeError("the plan left these counts no room to grow")
        if limbs > old:
            with nogil:
                for rank in range(count - 1, -1, -1):
                    worked(&poll, 1)
                    for i in range(limbs - 1, -1, -1):
                        counts[rank * limbs + i] = counts[rank * old + i] if i < old else 0
            self.table.limbs = limbs


@cython.final
cdef class CellStep:
    """The work at one cell. `live` has a bit for each column where a piece may cross.

    Threads may split a method's work: each begins at its `share`, and goes on until none is left.
    """

    cdef Stage stage
    cdef size_t[4][SLICES] claims  # by action
    cdef WordCounts whole, shortened
    cdef const uint8_t[::1] cancelled

    def __init__(
        self, WordCounts whole not None, WordCounts shortened not None, int column,
        uint64_t live, bint down, Py_ssize_t limbs, const uint8_t[::1] cancelled not None,
    ):
        cdef Stage* stage = &self.stage
        cdef int i
        self.whole, self.shortened, self.cancelled = whole, shortened, cancelled
        whole.widen(limbs)
        shortened.widen(limbs)
        stage.whole, stage.shortened = whole.table, shortened.table
        stage.shift, stage.down, stage.limbs = 2 * column, -<uint64_t>down, limbs
        for i in range(4):
            stage.twice[i] = pair(stage, i, i)
        for i in range(whole.table.length):
            stage.absent |= (0 if live >> i & 1 else <uint64_t>3) << 2 * i

    cdef run(self, Action action, WordCounts source, uint64_t absent, int share, int shares):
        cdef Stage stage = self.stage
        stage.source, stage.absent = &source.table, absent
        with nogil:
            act(&stage, action, self.claims[<int>action], SLICES * share // shares, self.cancelled)

    cdef uint64_t absent_without(self, int columns) noexcept:
        """The absent bits of a shortened word, for an action on `columns` from the cell's."""
        cdef int shift = self.stage.shift
        cdef uint64_t above = self.stage.absent >> (shift + 2 * columns)
        return low_part(self.stage.absent, shift) | above << (shift + 2 * columns - 2)

    def cross(self, int share, int shares):
        """Leave a cell that has a step to the right."""
        self.run(CROSS, self.shortened, self.absent_without(2), share, shares)

    def stop(self, int share, int shares):
        """Leave a cell that has none."""
        self.run(STOP, self.shortened, self.absent_without(1), share, shares)

    def seal(self, int share, int shares):
        """Then, if it has no step down, drop the pieces that would take one."""
        self.run(SEAL, self.whole, self.stage.absent, share, shares)

    def attach(self, WordCounts before not None):
        """Enter a cell that is an end, from the whole words of the tables without that end."""
        before.widen(self.stage.limbs)
        self.run(ATTACH, before, self.stage.absent, 0, 1)
