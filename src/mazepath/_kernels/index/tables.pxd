"""An index answers a query for one route without searching the map.

1. Its nodes are the cells at which a shortest route may have to turn, and its edges join nodes
   that see each other (lines.pxd, graph.pyx).
2. The nodes are contracted one by one, which leaves each with arcs up to later ones
   (contraction.pyx). They are then numbered from the top down, so arcs lead to lower numbers.
3. Nodes from the top down get labels, while memory lasts (labels.pyx). A label lists hubs with the
   weight of the way to each, and any two labels share a hub on a shortest route between them.
4. A query joins each end to the nodes that it sees, climbs to labelled ones (climb.pxd), and takes
   the best hub that both ends share (meeting.pxd). Each arc has a trail of its cells (trails.pxd).

Weights are the same both ways: see weights.pxd. An index never changes once it is built.
"""

from libc.stdint cimport int16_t, int32_t, int64_t, uint32_t, uint64_t, uint8_t

from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.search.choice cimport Run


cdef enum:
    LANDMARKS = 32
    LONGEST_RANGE = 16000  # so that a sum of two fits 16 bits

cdef struct Arc:
    double weight
    int32_t node
    int32_t trail  # twice its number, plus one to walk it backwards

cdef struct Trail:
    # Either two trails to walk in turn, or an offset into `runs` and minus the number of runs.
    int32_t first, second

cdef struct Tables:
    # All are arrays of a Ledger. Any change to what they hold needs a new VERSION in storing.py.
    uint64_t* node_bits     # laid out like the padded grid
    uint32_t* nodes_before  # each word of node_bits
    int32_t* numbers        # of the nodes, in reading order
    uint64_t* row_stops     # nodes and walls, like node_bits
    uint64_t* column_stops  # the same, column by column
    place_t* places
    uint32_t* first_arc
    Arc* arcs
    Trail* trails
    uint8_t* runs
    uint32_t* first_hub
    int32_t* hubs           # in rising order within a label
    double* hub_weights
    uint32_t* hub_arcs      # the first arc on the way to the hub
    int16_t* ranges         # empty, or see landmarks.pxd
    double* range_unit

cdef struct Scale:
    int64_t straight, diagonal  # the weights of steps on a flat map
    int64_t inverse             # of `diagonal`, modulo `straight`
    double exact_below          # a weight under this gives the very cost of its route

cdef struct Index:
    Run kernel  # first, so that the table of kernels can run it without knowing the rest
    Tables tables
    Scale scale
    Py_ssize_t nodes, labelled


cdef inline const Index* index_on(const Grid* grid) noexcept nogil:
    return <const Index*>grid.layers.index
