"""Kernels are chosen from a table, by facts about the map and the query.

A kernel is able to answer when all that it `needs` holds, and suits when what it `wants` holds
too. The first that suits runs. It may decline, and then the next that suits runs.
"""

from libc.stdint cimport int64_t

from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    # Costs
    FLAT = 1 << 0         # all open cells are alike, and square
    BYTE_COSTS = 1 << 1   # and a route may be priced by the cells that it enters
    REAL_COSTS = 1 << 2   # likewise
    ROUGH = 1 << 3        # most cells cost well above the lowest, so a heuristic is no help
    # Moves
    ONE_LENGTH = 1 << 4   # diagonal steps, if any, are as long as straight ones
    ORTHOGONAL = 1 << 5   # no diagonal step is ever legal
    KING = 1 << 6
    TWO_LENGTHS = 1 << 7  # diagonals are longer than 1 but shorter than 2
    CUTS_CORNERS = 1 << 8
    DIAGONALS = 1 << 19   # not ORTHOGONAL
    # Walls
    LATTICE = 1 << 9
    FEW_LOOPS = 1 << 10
    SMALL = 1 << 11       # SMALL_SIDE or less each way
    LARGE = 1 << 20       # not SMALL
    PREPARED = 1 << 18    # the map has an index
    # The query
    ONE_GOAL = 1 << 12
    APART = 1 << 13       # that goal does not touch the start
    FOR_STEPS = 1 << 14
    FOR_MOVES = 1 << 15
    FOR_COSTS = 1 << 16
    IN_FLOATS = 1 << 17   # the output is not STEPS
    UNLIMITED = 1 << 21   # no route can cost more than the limit
    FEW_GOALS = 1 << 22   # 1 to 8
    SOME_GOALS = 1 << 23  # 2 to MOST_GOALS

cdef enum:
    # More about walls, worked out only for fields and for maps that are not flat
    NARROW = 1 << 24      # see grid/narrowness.pxd
    ROOMY = 1 << 25       # not that
    INT32_CELLS = 1 << 26  # even with its padding
    # More about fields
    ONE_ORIGIN = 1 << 27
    FAR = 1 << 28         # the limit leaves much of the map within reach
    FOR_WAYS = 1 << 29    # or for moves
    ANY_TIE = 1 << 30     # one best way for each cell will do

cdef enum:
    SMALL_SIDE = 64
    MOST_GOALS = 64
    DECLINED = 1

# Returns 0 or DECLINED.
ctypedef int (*Run)(Workspace* work, const Query* query) except -1 nogil

cdef struct Kernel:
    const char* name  # NULL ends a table
    Run run
    int64_t needs, wants


cdef int run_chosen(const Kernel* table, Workspace* work, const Query* query) except -1 nogil
cdef dict kernels_for(const Kernel* table, Workspace* work, const Query* query)
