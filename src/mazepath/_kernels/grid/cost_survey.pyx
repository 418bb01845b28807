"""Read a map's costs once: their range, whether they are whole, and any that cannot be used."""

from cpython.buffer cimport PyBUF_ND, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport INFINITY, NAN
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.intrinsics cimport load64, lowest_bit
from mazepath._kernels.base.pairs cimport (
    Pair, pair_add, pair_bits, pair_less, pair_load, pair_max, pair_min, pair_of, pair_or,
    pair_store
)
from mazepath._kernels.grid.bit_grid cimport (
    PADDING_ROWS, Grid, index_of, is_open, sample_cell, sample_count
)

cdef enum:
    SAMPLES = 63

ctypedef fused cost_t:
    uint8_t
    int64_t
    float
    double

cdef struct Survey:
    Pair lowest, highest
    bint whole
    Py_ssize_t first_bad  # the index of an open cell whose cost is not above 0, or -1

# For two bits of open cells, what to add to their costs so that those of walls do not count.
cdef double[4][2] WALLS_AS_NAN = [[NAN, NAN], [0, NAN], [NAN, 0], [0, 0]]


cdef inline uint64_t survey_word(Survey* survey, const double* costs, uint8_t* bits) noexcept nogil:
    """Take in 64 cells, closing those of infinite cost. Return the bad ones."""
    cdef uint64_t positive = 0, finite = 0, cells = load64(bits)
    cdef Pair pair, lowest = survey.lowest, highest = survey.highest, uneven = pair_of(0)
    cdef int i
    for i in range(0, 64, 2):
        positive |= <uint64_t>pair_bits(pair_less(pair_of(0), pair_load(costs + i))) << i
        finite |= <uint64_t>pair_bits(pair_less(pair_load(costs + i), pair_of(INFINITY))) << i
    cdef uint64_t bad = cells & ~positive
    cells &= finite
    memcpy(bits, &cells, sizeof(cells))
    for i in range(0, 64, 2):
        pair = pair_add(pair_load(costs + i), pair_load(WALLS_AS_NAN[cells >> i & 3]))
        lowest, highest = pair_min(pair, lowest), pair_max(pair, highest)
        if survey.whole:
            uneven = pair_or(uneven, has_fraction(pair))
    survey.lowest, survey.highest = lowest, highest
    survey.whole = survey.whole and not pair_bits(uneven)
    return bad


cdef inline Pair has_fraction(Pair pair) noexcept nogil:
    cdef Pair rounded = pair_add(pair_add(pair, pair_of(2.0**52)), pair_of(-2.0**52))
    return pair_or(pair_less(rounded, pair), pair_less(pair, rounded))


cdef int survey_rows(Survey* survey, const Grid* grid, const cost_t* costs) except -1 nogil:
    cdef Poll poll = new_poll()
    cdef Py_ssize_t row, left, i, first
    cdef double[64] values
    cdef uint64_t bad
    for i in range(64):
        values[i] = 1
    for row in range(grid.rows):
        for left in range(0, grid.cols, 64):
            worked(&poll, 8)
            first = row * grid.cols + left
            for i in range(min(64, grid.cols - left)):
                values[i] = costs[first + i]
            bad = survey_word(survey, values, <uint8_t*>grid.open + row * grid.pitch + (left >> 3))
            if bad:
                survey.first_bad = first + lowest_bit(bad)
                return 0
    return 0


cdef double sampled_median(const Grid* grid, const cost_t* costs) noexcept nogil:
    """Return 0 if no sample is open."""
    cdef double[SAMPLES] ordered
    cdef Py_ssize_t i, position, count = 0
    cdef double cost
    for i in range(sample_count(grid)):
        if count < SAMPLES and is_open(grid, sample_cell(grid, i)):
            cost, position = costs[index_of(grid, sample_cell(grid, i))], count
            while position and ordered[position - 1] > cost:
                ordered[position] = ordered[position - 1]
                position -= 1
            ordered[position] = cost
            count += 1
    return ordered[count >> 1] if count else 0


cdef tuple survey_all(const Grid* grid, const cost_t* costs):
    cdef Survey survey
    cdef double[2] lowest, highest
    survey.lowest, survey.highest, survey.first_bad = pair_of(INFINITY), pair_of(0), -1
    # Integers need no test, which is the same as one that has already failed.
    survey.whole = cost_t is float or cost_t is double
    with nogil:
        survey_rows(&survey, grid, costs)
    pair_store(lowest, survey.lowest)
    pair_store(highest, survey.highest)
    whole = survey.whole or not (cost_t is float or cost_t is double)
    typical = sampled_median(grid, costs)
    return survey.first_bad, min(lowest[0], lowest[1]), typical, max(highest[0], highest[1]), whole


def survey_costs(costs, bits):
    """Close the cells of infinite cost in `bits`. `costs` is uint8, int64, float32 or float64.

    Return the first bad cell's index or -1; the lowest, a typical and the highest cost; and
    whether all are whole.
    """
    # Plain buffers, because making two memoryviews takes longer than surveying a small maze.
    cdef Py_buffer values, cells
    cdef Grid grid
    memset(&values, 0, sizeof(values))
    memset(&cells, 0, sizeof(cells))
    try:
        PyObject_GetBuffer(costs, &values, PyBUF_ND)
        PyObject_GetBuffer(bits, &cells, PyBUF_ND | PyBUF_WRITABLE)
        grid.rows, grid.cols, grid.pitch = values.shape[0], values.shape[1], cells.shape[1]
        grid.open = <uint8_t*>cells.buf + PADDING_ROWS * grid.pitch
        if values.itemsize == 1:
            return survey_all(&grid, <uint8_t*>values.buf)
        if values.itemsize == 4:
            return survey_all(&grid, <float*>values.buf)
        if costs.dtype.kind == "f":
            return survey_all(&grid, <double*>values.buf)
        return survey_all(&grid, <int64_t*>values.buf)
    finally:
        PyBuffer_Release(&values)
        PyBuffer_Release(&cells)
