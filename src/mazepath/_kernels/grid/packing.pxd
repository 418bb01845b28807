from libc.stdint cimport uint8_t


cdef void pack_row(const uint8_t* walls, Py_ssize_t cols, uint8_t* bits) noexcept nogil
