"""Kernels are chosen from a table, by facts about the map and the query.

The first kernel that is able to answer, and that suits, runs. It may decline, and then the next
such kernel runs. The facts depend on nothing but the map and the query, so neither does the answer.
"""

from libc.string cimport strcmp

from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    DECLINED = 1
    MOST_KERNELS = 20  # in a table

# Returns 0 or DECLINED.
ctypedef int (*Run)(Workspace* work, const Query* query) except -1 nogil

cdef struct Kernel:
    const char* name  # NULL ends a table
    Run run
    bint is_able  # to give a right answer, or decline
    bint suits    # it is likely to be quicker than those after it

# Writes the table for a query.
ctypedef int (*Table)(Workspace* work, const Query* query, Kernel* kernels) except -1 nogil


cdef inline int run_chosen(Table table, Workspace* work, const Query* query) except -1 nogil:
    cdef Kernel[MOST_KERNELS] kernels
    cdef const char* forced = query.forced
    cdef const Kernel* kernel = kernels
    table(work, query, kernels)
    while kernel.name != NULL:
        if kernel.is_able and (kernel.suits if forced == NULL else not strcmp(kernel.name, forced)):
            work.route.size, forced = 0, NULL
            if kernel.run(work, query) != DECLINED:
                work.answered_by = kernel.name
                return 0
        kernel += 1
    with gil:
        raise RuntimeError("no kernel is able to answer this query")


cdef inline dict kernels_for(Table table, Workspace* work, const Query* query):
    """Return, in order, the name of each kernel that is able to answer, and whether it suits."""
    cdef Kernel[MOST_KERNELS] kernels
    cdef const Kernel* kernel = kernels
    table(work, query, kernels)
    found = {}
    while kernel.name != NULL:
        if kernel.is_able:
            found[kernel.name.decode()] = kernel.suits
        kernel += 1
    return found
