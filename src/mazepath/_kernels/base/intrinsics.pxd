from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t


cdef extern from "intrinsics.h" nogil:
    int lowest_bit(uint64_t nonzero)
    int highest_bit(uint64_t nonzero)
    void prefetch(const void* address)
    size_t published(size_t* word)
    bint publish(size_t* word, size_t nonzero)
    uint32_t load32(const uint8_t* unaligned)
    uint64_t load64(const uint8_t* unaligned)
    void store32(uint8_t* unaligned, uint32_t value)
    uint32_t zero_bytes16(const uint8_t* unaligned)
    uint32_t zero_bytes32(const uint8_t* unaligned)
    uint64_t swap_bytes(uint64_t word)
    void set_bytes64(uint8_t* unaligned, uint64_t which, uint8_t value)
    void interleave_bytes(const uint64_t* four_words, uint8_t* out)
    void prefer_huge_pages(void* memory, size_t size)
    int64_t milliseconds()
