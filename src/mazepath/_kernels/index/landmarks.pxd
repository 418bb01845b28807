"""Lower bounds between labelled nodes, from their weights to a few far-flung landmarks.

On open ground an end sees dozens of nodes, most of which lead away from the other end. The bounds
spare a query their labels. A node's `ranges` to the landmarks are in whole `range_unit`s, rounded
down, so that they fill one cache line and compilers handle eight at a time.
"""

cdef enum:
    LANDMARKS = 32
    LONGEST_RANGE = 16000  # so that a sum of two fits 16 bits
    SHORT_LABEL = 24       # labels that are shorter on average are as quick to read as to rule out
