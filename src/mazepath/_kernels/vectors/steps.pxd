"""Put the steps of a panel in the order of its view: see families/hadlock/panels.pxd."""

from libc.stdint cimport uint64_t

from mazepath._kernels.base.intrinsics cimport swap_bytes
from mazepath._kernels.base.processor cimport Unshared, leave_vectors
from mazepath._kernels.grid.tiles cimport every_row
from mazepath._kernels.vectors.loops cimport WORDS_A_VECTOR


cdef inline uint64_t swapped(uint64_t word, int width, uint64_t low) noexcept nogil:
    return word >> width & low | (word & low) << width


cdef inline uint64_t reversed_bits(uint64_t word) noexcept nogil:
    word = swapped(swapped(word, 4, every_row(0x0F)), 2, every_row(0x33))
    return swap_bytes(swapped(word, 1, every_row(0x55)))


cdef inline uint64_t every_other_bit(uint64_t word) noexcept nogil:
    """Return the even bits, side by side."""
    word &= every_row(0x55)
    word = (word | word >> 1) & every_row(0x33)
    word = (word | word >> 2) & every_row(0x0F)
    word = (word | word >> 4) & 0x00FF00FF00FF00FFULL
    word = (word | word >> 8) & 0x0000FFFF0000FFFFULL
    return (word | word >> 16) & 0xFFFFFFFFULL


cdef inline void order_steps(
    Unshared steps, const uint64_t* more, Py_ssize_t count, int parity, bint mirrored
) noexcept nogil:
    """Given `more`, keep the columns of one parity from each pair of words. Then mirror them."""
    cdef Py_ssize_t i
    count &= -WORDS_A_VECTOR
    for i in range(count if more != NULL else 0):
        steps[i] = every_other_bit(steps[i] >> parity) | every_other_bit(more[i] >> parity) << 32
    for i in range(count if mirrored else 0):
        steps[i] = reversed_bits(steps[i])
    leave_vectors()
