"""Union-find over an array of parents. A set's root is always its smallest member."""

from libc.stdint cimport int32_t


cdef inline int32_t find_root(int32_t* parents, int32_t member) noexcept nogil:
    # Two hops nearly always suffice, so the loop's test is easy to predict.
    cdef int32_t root = parents[parents[member]]
    while parents[root] != root:
        parents[root] = parents[parents[root]]
        root = parents[root]
    parents[member] = root
    return root


cdef inline bint join_sets(int32_t* parents, int32_t a, int32_t b) noexcept nogil:
    """Return whether the two were apart."""
    a, b = find_root(parents, a), find_root(parents, b)
    parents[max(a, b)] = min(a, b)
    return a != b
