"""A place is a cell and a heading in one integer, so that a step is one addition.

    | row: 30 bits | column: 30 bits | heading: 3 bits |          7 0 1
                                                                  6 . 2
Headings run clockwise from north; the odd ones are diagonal.     5 4 3
"""

from libc.stdint cimport int64_t

ctypedef int64_t place_t

cdef enum:
    NORTH = 0
    EAST = 2
    SOUTH = 4
    WEST = 6
    NOWHERE = -8


cdef inline place_t place_at(int64_t row, int64_t col) noexcept nogil:
    return row * (<int64_t>1 << 33) + col * 8


cdef inline Py_ssize_t row_of(place_t place) noexcept nogil:
    return place >> 33


cdef inline Py_ssize_t col_of(place_t place) noexcept nogil:
    return (place >> 3) & 0x3FFFFFFF


cdef inline int heading_of(place_t place) noexcept nogil:
    return place & 7


cdef inline place_t cell_of(place_t place) noexcept nogil:
    """Return the place without its heading."""
    return place & -8


cdef inline int opposite(int heading) noexcept nogil:
    return heading ^ 4


cdef inline int way_back(place_t place) noexcept nogil:
    """Return the heading against this place's. A set of `ways` has one bit for each heading."""
    return 1 << opposite(heading_of(place))


cdef inline int row_step(int heading) noexcept nogil:
    # A table of eight two-bit entries, each the step plus one.
    return ((0b00_01_10_10_10_01_00_00 >> 2 * heading) & 3) - 1


cdef inline int col_step(int heading) noexcept nogil:
    return row_step((heading + 2) & 7)


cdef inline place_t step(int heading) noexcept nogil:
    return place_at(row_step(heading), col_step(heading))


cdef inline int sign(Py_ssize_t number) noexcept nogil:
    return (number > 0) - (number < 0)


cdef inline int heading_towards(place_t a, place_t b) noexcept nogil:
    """Return the heading with the signs of the way from a to b, which must differ."""
    cdef int window = 4 + 3 * sign(row_of(b) - row_of(a)) + sign(col_of(b) - col_of(a))
    return 0x345206107LL >> 4 * window & 7  # a digit for each cell of a 3x3 square, from the last


cdef inline Py_ssize_t gap(Py_ssize_t a, Py_ssize_t b) noexcept nogil:
    return a - b if a > b else b - a


cdef inline double open_ground_distance(place_t a, place_t b, double diagonal) noexcept nogil:
    """Return the cost from a to b with no walls. A diagonal of 2 stands for none."""
    cdef Py_ssize_t rows = gap(row_of(a), row_of(b)), cols = gap(col_of(a), col_of(b))
    return max(rows, cols) + (diagonal - 1) * min(rows, cols)
