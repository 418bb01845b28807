"""The 53 bits of `random.Random(seed).random()`, for many seeds of up to 64 bits.

That is the Mersenne Twister (Matsumoto and Nishimura, 1998), whose seeding is a chain of 1,247
multiplications, each waiting for the last. Seeds side by side share the wait, in vector lanes.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.memory cimport resized

import numpy as np

cdef enum:
    WORDS = 624
    TWIST_OFFSET = 397
    LANES = 16

ctypedef uint32_t[LANES] Lanes


cdef inline uint32_t scrambled(uint32_t word, uint32_t factor) noexcept nogil:
    return (word ^ word >> 30) * factor


cdef uint32_t[WORDS] UNSEEDED
UNSEEDED[0] = 19650218
for _word in range(1, WORDS):
    UNSEEDED[_word] = scrambled(UNSEEDED[_word - 1], 1812433253) + _word


cdef void seed_lanes(Lanes* words, const uint64_t* seeds) noexcept nogil:
    cdef Lanes[2] keys  # added in turn; a seed under 2**32 has only one
    cdef Lanes last
    cdef int i, lane
    for lane in range(LANES):
        keys[1][lane] = <uint32_t>seeds[lane]
        keys[0][lane] = (seeds[lane] >> 32) + 1 if seeds[lane] >> 32 else seeds[lane]
        last[lane] = UNSEEDED[0]
    # Each of the two passes runs to the end, and wraps round to word 1.
    for i in range(1, WORDS):
        for lane in range(LANES):
            last[lane] = (UNSEEDED[i] ^ scrambled(last[lane], 1664525)) + keys[i & 1][lane]
            words[i][lane] = last[lane]
    for lane in range(LANES):
        last[lane] = (words[1][lane] ^ scrambled(last[lane], 1664525)) + keys[0][lane]
        words[1][lane] = last[lane]
    for i in range(2, WORDS):
        for lane in range(LANES):
            last[lane] = (words[i][lane] ^ scrambled(last[lane], 1566083941)) - i
            words[i][lane] = last[lane]
    for lane in range(LANES):
        words[1][lane] = (words[1][lane] ^ scrambled(last[lane], 1566083941)) - 1
        words[0][lane] = 0x80000000U


cdef inline uint32_t output(Lanes* words, int lane, int i) noexcept nogil:
    cdef uint32_t word = words[i][lane] & 0x80000000U | words[i + 1][lane] & 0x7FFFFFFFU
    word = words[i + TWIST_OFFSET][lane] ^ word >> 1 ^ (word & 1) * 0x9908B0DFU
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680U
    word ^= word << 15 & 0xEFC60000U
    return word ^ word >> 18


def first_draws(seeds):
    padded = np.zeros(len(seeds) + LANES, np.uint64)
    padded[: len(seeds)] = seeds
    cdef uint64_t[::1] values = padded
    cdef Py_ssize_t first = 0
    cdef int lane
    cdef Poll poll = new_poll()
    cdef Lanes* words = <Lanes*>resized(NULL, WORDS, sizeof(Lanes))
    try:
        with nogil:
            while first + LANES < values.shape[0]:
                seed_lanes(words, &values[first])
                for lane in range(LANES):
                    values[first + lane] = (
                        <uint64_t>(output(words, lane, 0) >> 5) << 26 | output(words, lane, 1) >> 6
                    )
                first += LANES
                worked(&poll, WORDS)
    finally:
        free(words)
    return padded[: len(seeds)]
