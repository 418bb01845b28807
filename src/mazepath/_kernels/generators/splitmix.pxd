# cython: cdivision=True
"""SplitMix64 (Steele, Lea and Flood, 2014): integers only, so the same numbers everywhere."""

from libc.stdint cimport uint32_t, uint64_t


cdef inline uint32_t random_bits(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = (state[0] ^ state[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
    return (mixed ^ mixed >> 31) >> 32


cdef inline uint32_t random_below(uint64_t* state, uint32_t bound) noexcept nogil:
    # Multiply, and reject the few products that would favour some results (Lemire, 2019).
    cdef uint64_t product = <uint64_t>random_bits(state) * bound
    while <uint32_t>product < bound and <uint32_t>product < (0u - bound) % bound:
        product = <uint64_t>random_bits(state) * bound
    return product >> 32
