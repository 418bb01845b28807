"""Big counts, as arrays of 64-bit limbs with the lowest first.

Holders keep the top limb below 2**32, and add a limb when it is not, so no sum can overflow.
"""

from libc.stdint cimport uint64_t


cdef inline bint needs_another_limb(uint64_t top_limb) noexcept nogil:
    return top_limb >> 32 != 0


cdef inline void add_limbs(uint64_t* total, const uint64_t* term, Py_ssize_t limbs) noexcept nogil:
    """`total` must have a further limb if the sum needs one."""
    cdef uint64_t partial, carry = 0
    cdef Py_ssize_t i
    for i in range(limbs):
        partial = term[i] + carry
        total[i] += partial
        carry = (partial < carry) | (total[i] < partial)
    if carry:
        total[limbs] += 1


cdef inline void subtract_limbs(
    uint64_t* total, const uint64_t* term, Py_ssize_t limbs
) noexcept nogil:
    cdef uint64_t partial, borrow = 0
    cdef Py_ssize_t i
    for i in range(limbs):
        partial = term[i] + borrow
        borrow = (partial < borrow) | (total[i] < partial)
        total[i] -= partial
    if borrow:
        total[limbs] -= 1


cdef inline bint is_less(const uint64_t* a, const uint64_t* b, Py_ssize_t limbs) noexcept nogil:
    while limbs > 1 and a[limbs - 1] == b[limbs - 1]:
        limbs -= 1
    return a[limbs - 1] < b[limbs - 1]
