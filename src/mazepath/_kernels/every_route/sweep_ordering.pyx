"""Order a block's junctions so that the frontier of a sweep stays narrow, by beam search.

The frontier is the junctions not yet swept that have a swept neighbour. Its weight estimates
the logarithm of the number of states, so an order costs the sum of growth ** weight.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, qsort

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.memory cimport resized

import numpy as np

cdef enum:
    MOST_NEIGHBOURS = 8
    WIDEST = 24  # what a frontier state can hold
    TRIES = 8  # candidates kept from each order in the beam
    LOOKAHEAD = 16  # the weight reached counts as this many more layers of it
    WEIGHTS = 14 * WIDEST + 1

WIDEST_FRONTIER = WIDEST

cdef struct Junction:
    int32_t neighbours[MOST_NEIGHBOURS]
    uint8_t position_there[MOST_NEIGHBOURS]  # in each neighbour's own list
    int degree
    int slot  # in the frontier at hand, or -1

cdef struct Order:
    int32_t frontier[WIDEST]
    uint8_t swept[WIDEST]  # a bit for each neighbour
    int width, weight
    uint64_t hash  # of the set of swept junctions
    double cost

cdef struct Candidate:
    double score
    int32_t parent, slot, weight


cdef inline int weight_of(unsigned swept) noexcept nogil:
    # With one swept neighbour a junction has about 3 states, and with more about 4.
    return 0 if swept == 0 else 11 if swept & (swept - 1) == 0 else 14


cdef int compare_candidates(const void* left, const void* right) noexcept nogil:
    # A total order, so that every platform's qsort agrees.
    cdef const Candidate* a = <const Candidate*>left
    cdef const Candidate* b = <const Candidate*>right
    if a.score != b.score:
        return -1 if a.score < b.score else 1
    return a.parent - b.parent if a.parent != b.parent else a.slot - b.slot


@cython.final
cdef class Orderer:
    cdef Junction* junctions
    cdef Py_ssize_t count
    cdef Order* orders
    cdef Candidate* candidates
    cdef uint64_t* hashes
    cdef double[WEIGHTS] states
    cdef Poll poll

    def __init__(self, const int64_t[:, :] edges not None, Py_ssize_t count):
        cdef Py_ssize_t i
        self.count, self.poll = count, new_poll()
        self.junctions = <Junction*>resized(NULL, count, sizeof(Junction))
        for i in range(count):
            self.junctions[i].degree, self.junctions[i].slot = 0, -1
        for i in range(edges.shape[0]):
            self.connect(edges[i, 0], edges[i, 1])
        for i in range(WEIGHTS):
            self.states[i] = self.states[i - 1] * 1.1 if i else 1

    def __dealloc__(self):
        free(self.junctions)
        free(self.orders)
        free(self.candidates)
        free(self.hashes)

    cdef void connect(self, int32_t a, int32_t b) noexcept:
        cdef Junction* here = self.junctions + a
        cdef Junction* there = self.junctions + b
        cdef int i
        for i in range(here.degree):
            if here.neighbours[i] == b:
                return
        here.neighbours[here.degree], here.position_there[here.degree] = b, there.degree
        there.neighbours[there.degree], there.position_there[there.degree] = a, here.degree
        here.degree += 1
        there.degree += 1

    def search(self, int32_t first, int beam):
        """Return (estimated states in all, order), or None if the frontier grows too wide."""
        cdef int32_t[:, :, ::1] history = np.empty((self.count, beam, 2), np.int32)
        cdef int32_t[::1] result = np.empty(self.count, np.int32)
        cdef Py_ssize_t step, i, kept = 1
        self.orders = <Order*>resized(self.orders, 2 * beam, sizeof(Order))
        self.candidates = <Candidate*>resized(self.candidates, beam * TRIES, sizeof(Candidate))
        self.hashes = <uint64_t*>resized(self.hashes, 4 * beam, sizeof(uint64_t))
        cdef Order* current = self.orders
        cdef Order* following = self.orders + beam
        current.frontier[0], current.swept[0] = first, 0
        current.width, current.weight, current.hash, current.cost = 1, 0, 0, 0
        with nogil:
            for step in range(self.count):
                worked(&self.poll, 16 * kept)
                kept = self.advance(current, kept, following, beam, &history[step, 0, 0])
                if kept == 0:
                    break
                current, following = following, current
        if kept == 0:
            return None
        i = 0
        for step in reversed(range(self.count)):
            result[step], i = history[step, i, 0], history[step, i, 1]
        return current.cost, result.base

    def estimates(self, list order):
        """Return the estimated states after each junction of an order that `search` gave."""
        cdef uint8_t[::1] swept = np.zeros(self.count, np.uint8)
        cdef const Junction* junction
        cdef int32_t number, there
        cdef int i, weight = 0
        states = []
        for number in order:
            junction = self.junctions + number
            weight -= weight_of(swept[number])
            for i in range(junction.degree):
                if not swept[number] >> i & 1:
                    there = junction.neighbours[i]
                    weight -= weight_of(swept[there])
                    swept[there] |= 1 << junction.position_there[i]
                    weight += weight_of(swept[there])
            states.append(self.states[weight])
        return states

    cdef int advance(
        self, const Order* current, int kept, Order* following, int beam, int32_t* history
    ) noexcept nogil:
        """Sweep one more junction, and keep the best orders that have swept different sets."""
        cdef int i, slot, proposed = 0
        cdef Candidate candidate
        cdef uint64_t hashed
        for i in range(kept):
            proposed += self.propose(current + i, i, self.candidates + proposed)
        qsort(self.candidates, proposed, sizeof(Candidate), compare_candidates)
        for i in range(4 * beam):
            self.hashes[i] = 0
        kept = 0
        for i in range(proposed):
            candidate = self.candidates[i]
            history[2 * kept] = current[candidate.parent].frontier[candidate.slot]
            history[2 * kept + 1] = candidate.parent
            hashed = (history[2 * kept] + 1) * 0x9E3779B97F4A7C15ULL
            hashed = current[candidate.parent].hash + (hashed ^ hashed >> 29) * hashed
            slot = (hashed >> 32) % (4 * beam)
            while self.hashes[slot] and self.hashes[slot] != hashed:
                slot = (slot + 1) % (4 * beam)
            if not self.hashes[slot]:
                following[kept] = current[candidate.parent]
                self.sweep(following + kept, candidate)
                self.hashes[slot] = following[kept].hash = hashed
                kept += 1
                if kept == beam:
                    break
        return kept

    cdef int propose(self, const Order* order, int number, Candidate* best) noexcept nogil:
        """Write this order's best few candidates, and return how many."""
        cdef int slot, i, there, weight, width, count = 0
        cdef const Junction* junction
        cdef unsigned before
        for slot in range(order.width):
            self.junctions[order.frontier[slot]].slot = slot
        for slot in range(order.width):
            junction = self.junctions + order.frontier[slot]
            weight, width = order.weight - weight_of(order.swept[slot]), order.width - 1
            for i in range(junction.degree):
                if not order.swept[slot] >> i & 1:
                    there = self.junctions[junction.neighbours[i]].slot
                    before = order.swept[there] if there >= 0 else 0
                    weight += weight_of(before | 1 << junction.position_there[i])
                    weight -= weight_of(before)
                    width += there < 0
            if width > WIDEST or count == TRIES and weight >= best[TRIES - 1].weight:
                continue
            count = min(count + 1, TRIES)
            i = count - 1
            while i and weight < best[i - 1].weight:
                best[i], i = best[i - 1], i - 1
            best[i] = Candidate(order.cost + LOOKAHEAD * self.states[weight], number, slot, weight)
        for slot in range(order.width):
            self.junctions[order.frontier[slot]].slot = -1
        # A step that adds no weight is never worth putting off.
        return 1 if count and best[0].weight <= order.weight else count

    cdef void sweep(self, Order* order, Candidate candidate) noexcept nogil:
        cdef const Junction* junction = self.junctions + order.frontier[candidate.slot]
        cdef unsigned swept = order.swept[candidate.slot]
        cdef int i, slot
        order.width -= 1
        # Oldest first, so that ties are broken in favour of a straight front.
        for slot in range(candidate.slot, order.width):
            order.frontier[slot] = order.frontier[slot + 1]
            order.swept[slot] = order.swept[slot + 1]
        for i in range(junction.degree):
            if swept >> i & 1:
                continue
            slot = 0
            while slot < order.width and order.frontier[slot] != junction.neighbours[i]:
                slot += 1
            if slot == order.width:
                order.frontier[slot], order.swept[slot] = junction.neighbours[i], 0
                order.width += 1
            order.swept[slot] |= 1 << junction.position_there[i]
        order.weight = candidate.weight
        order.cost += self.states[candidate.weight]
