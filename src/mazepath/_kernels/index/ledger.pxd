# cython: cdivision=True
"""Arrays that know their own size, and a Ledger that bounds their total, and the work on them.

An array is a plain pointer, NULL while empty, with its size in bytes stored just before it.
"""

from libc.stdlib cimport free

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport Poll, work_done, worked
from mazepath._kernels.base.memory cimport resized


cdef enum:
    HEADER = 16

cdef struct Ledger:
    Py_ssize_t held, peak, limit
    double most_work
    Poll poll


cdef inline Py_ssize_t bytes_in(const void* array) noexcept nogil:
    return 0 if array == NULL else (<Py_ssize_t*>(<char*>array - HEADER))[0]


cdef inline int past_limit() except -1 nogil:
    with gil:
        raise OverflowError


cdef inline int spend(Ledger* ledger, Py_ssize_t amount) except -1 nogil:
    """Record work as `worked` does, and raise TimeoutError once it is past the bound."""
    if work_done(&ledger.poll) + amount > ledger.most_work:
        with gil:
            raise TimeoutError
    return worked(&ledger.poll, amount)


cdef inline void* fitted(Ledger* ledger, void* array, Py_ssize_t size) except NULL nogil:
    """Return the array with exactly `size` bytes. Past the limit, raise OverflowError."""
    cdef Py_ssize_t held = ledger.held + size - bytes_in(array)
    if held > ledger.limit:
        past_limit()
    cdef void* memory = resized(NULL if array == NULL else <char*>array - HEADER, HEADER + size, 1)
    ledger.held, ledger.peak = held, max(ledger.peak, held)
    (<Py_ssize_t*>memory)[0] = size
    return <char*>memory + HEADER


cdef inline void* grown(Ledger* ledger, void* array, Py_ssize_t size) except NULL nogil:
    """Return the array with at least `size` bytes, of which 32-bit numbers can count the items."""
    if size <= bytes_in(array) and array != NULL:
        return array
    if size >> 31:
        past_limit()
    return fitted(ledger, array, size + size // 4 + 64)


cdef inline int set_zeros(Ledger* ledger, void* pointer, Py_ssize_t size) except -1 nogil:
    """Make the array at `pointer` be `size` zero bytes."""
    cdef void** array = <void**>pointer
    array[0] = fitted(ledger, array[0], size)
    return fill_bytes(&ledger.poll, array[0], 0, size)


cdef inline void discard(Ledger* ledger, void* array) noexcept nogil:
    if array != NULL:
        ledger.held -= bytes_in(array)
        free(<char*>array - HEADER)
