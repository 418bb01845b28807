"""The loops in use. Each file in this folder says what its own do, and all give the same bits."""

from libc.stdint cimport uint64_t, uint8_t

from mazepath._kernels.base.processor cimport Unshared


cdef enum:
    WORDS_A_VECTOR = 4

cdef struct Loops:
    void (*pack_rows)(
        const uint8_t* walls, Py_ssize_t rows, Py_ssize_t cols, uint8_t* bits, Py_ssize_t pitch
    ) noexcept nogil
    Py_ssize_t (*doors_less_rooms)(
        const uint64_t* row, Py_ssize_t words, int parity, Py_ssize_t room_rows
    ) noexcept nogil
    void (*read_doors)(
        const uint64_t* row, Py_ssize_t words, int parity, uint64_t* doors, Py_ssize_t count
    ) noexcept nogil
    void (*transpose_slab)(uint64_t* slab, Py_ssize_t words) noexcept nogil
    void (*fill_slab)(
        uint64_t* slab, Py_ssize_t words, uint64_t* east, bint backwards
    ) noexcept nogil
    bint (*code_rooms)(
        const uint64_t* doors, const uint64_t* below, Py_ssize_t words, uint64_t* codes,
        uint64_t* forks,
    ) noexcept nogil
    void (*pair_codes)(const uint64_t* codes, Py_ssize_t words, uint8_t* squares) noexcept nogil
    void (*order_steps)(
        Unshared steps, const uint64_t* more, Py_ssize_t count, int parity, bint mirrored
    ) noexcept nogil

cdef Loops vector_loops
