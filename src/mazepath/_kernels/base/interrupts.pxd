"""Let Ctrl-C, or another thread's cancel flag, stop a loop that runs without the GIL."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.intrinsics cimport milliseconds


cdef enum:
    WORK_BETWEEN_CLOCK_READS = 1 << 14
    # Taking the GIL from a busy thread costs milliseconds, so it must be rare.
    MILLISECONDS_BETWEEN_CHECKS = 50

cdef struct Poll:
    Py_ssize_t work  # since the clock was last read
    int64_t earlier_work
    int64_t checked_at
    const uint8_t* cancelled  # signals reach only the main thread; workers watch this


cdef inline Poll new_poll() noexcept nogil:
    return Poll(0, 0, 0, NULL)


cdef inline int64_t work_done(const Poll* poll) noexcept nogil:
    return poll.earlier_work + poll.work


cdef inline int check_signals(const Poll* poll) except -1 nogil:
    with gil:
        PyErr_CheckSignals()
        if poll.cancelled != NULL and poll.cancelled[0]:
            raise KeyboardInterrupt
    return 0


cdef inline int check_clock(Poll* poll) except -1 nogil:
    cdef int64_t now = milliseconds()
    poll.earlier_work += poll.work
    poll.work = 0
    if poll.checked_at == 0:
        poll.checked_at = now
    elif not 0 <= now - poll.checked_at < MILLISECONDS_BETWEEN_CHECKS:
        poll.checked_at = now
        check_signals(poll)
    return 0


cdef inline int worked(Poll* poll, Py_ssize_t amount) except -1 nogil:
    """Record work, in units of about one cell visited, and raise if it is time to stop."""
    poll.work += amount
    if poll.work >= WORK_BETWEEN_CLOCK_READS:
        check_clock(poll)
    return 0
