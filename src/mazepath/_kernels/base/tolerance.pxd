"""Every tolerance for rounding that the kernels use, each as a share of the number compared.

Three steps of 0.05 add up to 0.15000000000000002, and a route and a field add their steps in
different orders. So only totals that are never rounded can be compared exactly.
"""

from libc.float cimport DBL_EPSILON


cdef inline bint is_whole(double number) noexcept nogil:
    return number >= 2.0**53 or number == <long long>number


cdef inline double widened(double limit, bint whole_totals) noexcept nogil:
    """Return the greatest total or distance that counts as within a user's limit or radius."""
    return limit if whole_totals else limit * (1 + 5e-10)


cdef inline double tie_slack(bint whole_totals) noexcept nogil:
    """Return the share by which two totals may differ, and still count as a tie."""
    return 0 if whole_totals else 1e-13


cdef inline double tie_factor(double slack) noexcept nogil:
    """Return a factor that lifts a total past those that tie with it, even with no slack."""
    return 1 + max(slack, DBL_EPSILON)


cdef inline double sum_slack() noexcept nogil:
    """Return the share by which a line's cost may differ from the sum of the costs of its parts."""
    return 1e-12


cdef inline bint is_lost_in(double cost, double total) noexcept nogil:
    """Say whether a step keeps fewer than ten of its bits in a total."""
    return cost * 2.0**42 < total
