"""Steps from one cell, for orthogonal moves, by Hadlock's rounds on sheets (see sheets.pxd).

A step away from the origin is free, and any other is a detour. Round k reaches all that takes k
detours, so a cell's steps are its Manhattan distance from the origin, plus twice its round.

A round visits the waiting sheets in the order of their numbers. So a free step comes from a sheet
that has played this round, and a detour from one that has not.
"""

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.families.hadlock.printing cimport print_late_cells, print_sheets
from mazepath._kernels.families.hadlock.sheets cimport Sheets, read_sheets
from mazepath._kernels.grid.tiles cimport slide_east
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.query cimport Query, origins_of
from mazepath._kernels.search.unreachable cimport drop_steps_past_limit
from mazepath._kernels.search.workspace cimport Workspace
from mazepath._kernels.vectors.loops cimport vector_loops
from mazepath._kernels.vectors.sheet cimport DIGITS, SHEET_ROWS, Sheet


cdef enum:
    LAST_ROW = SHEET_ROWS - 1
    # A search that reads more words of its bitmap than these allow is mostly idle.
    WORDS_A_VISIT = 32
    WORDS_A_SHEET = 1024


cdef inline uint64_t advance_sheet(Sheet* sheets, Py_ssize_t number, int changed) noexcept nogil:
    """Play a round in one sheet, and return the columns in which it gained."""
    cdef Sheet* sheet = sheets + number
    cdef uint64_t columns = 0, reached = sheets[sheet.above].seen[sheet.above_row] | (number == 0)
    cdef uint64_t[SHEET_ROWS] entered
    cdef int row
    vector_loops.enter_sheet(
        sheet, sheets + sheet.inner, sheets + sheet.outer, changed, SHEET_ROWS, entered
    )
    entered[LAST_ROW] |= sheets[sheet.below].seen[0] & sheet.open[LAST_ROW]
    for row in range(SHEET_ROWS):
        reached = slide_east(reached & sheet.open[row] | entered[row], sheet.open[row])
        columns |= reached ^ sheet.seen[row]
        sheet.seen[row] = reached
    return columns


cdef inline int list_late_cells(
    Sheets* sheets, Py_ssize_t number, const uint64_t* before, int64_t detours
) except -1 nogil:
    cdef const uint64_t* seen = sheets.items[number].seen
    cdef int row
    for row in range(SHEET_ROWS):
        if seen[row] != before[row]:
            stack_push(sheets.late, detours << 32 | number * SHEET_ROWS + row)
            stack_push(sheets.late, seen[row] ^ before[row])
    return 0


cdef inline void wait_if(Sheets* sheets, Py_ssize_t number, bint may_gain) noexcept nogil:
    sheets.waiting[number >> 6] |= <uint64_t>may_gain << (number & 63)


cdef inline int visit_sheet(Sheets* sheets, Py_ssize_t number, int32_t detours) except -1 nogil:
    """Advance a sheet, record the round, and mark the sheets that its gains lead to."""
    cdef Sheet* sheet = sheets.items + number
    cdef const Sheet* below = sheets.items + sheet.below
    cdef uint64_t[SHEET_ROWS] before
    if not sheet.lateness:
        sheet.first_round = detours
    cdef int changed = 0, lateness = detours + 1 - sheet.first_round
    if lateness >> DIGITS:
        memcpy(before, sheet.seen, sizeof(before))
    else:
        sheet.lateness, changed = lateness, lateness ^ sheet.lateness
    cdef uint64_t first_row = sheet.seen[0]
    cdef uint64_t columns = advance_sheet(sheets.items, number, changed ^ changed >> 1)
    if lateness >> DIGITS:
        list_late_cells(sheets, number, before, detours)
    sheets.waiting[number >> 6] ^= <uint64_t>(columns == 0) << (number & 63)
    wait_if(sheets, sheet.above, sheet.seen[0] != first_row)
    wait_if(sheets, sheet.inner, columns & 1)
    wait_if(sheets, sheet.outer, columns >> 63)
    wait_if(sheets, sheet.below, sheet.seen[LAST_ROW] & below.open[0] & ~below.seen[0] != 0)
    return 0


cdef inline int play_sheets(Workspace* work, const Query* query, Sheets* sheets) except -1 nogil:
    """Play rounds until no sheet waits or the limit is past, or decline."""
    cdef Py_ssize_t word, number, words = sheets.count // 64 + 1
    cdef int64_t visits = 0, visits_before = -1
    cdef int32_t detours = 0
    cdef uint64_t left, later
    sheets.waiting[0] = 1
    while visits > visits_before and 2.0 * detours <= query.limit:
        if detours * words > WORDS_A_SHEET * sheets.count + WORDS_A_VISIT * visits >> query.shrink:
            return DECLINED
        visits_before = visits
        for word in range(words):
            left = sheets.waiting[word]
            while left:
                number = 64 * word + lowest_bit(left)
                visit_sheet(sheets, number, detours)
                left &= left - 1
                later = sheets.waiting[word] & <uint64_t>-2 << (number & 63)
                if later & ~left:  # a branch, so that the next sheet need not wait for this one
                    left = later
                    worked(&work.poll, 1)
                visits += 1
                worked(&work.poll, 2)
        worked(&work.poll, words >> 4)
        detours += 1
    return 0


cdef inline int hadlock_steps(Workspace* work, const Query* query) except -1 nogil:
    cdef Sheets sheets
    read_sheets(work, &sheets, origins_of(query).places[0])
    if play_sheets(work, query, &sheets) == DECLINED:
        return DECLINED
    print_sheets(work, &sheets, <int32_t*>query.field)
    print_late_cells(work, &sheets, <int32_t*>query.field)
    return drop_steps_past_limit(work, query)
