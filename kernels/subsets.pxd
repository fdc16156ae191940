cimport cython

cdef int _WIDEST
cdef bytes _BITS

@cython.final
cdef class Tables:
    cdef int count, height, usable_count
    cdef int[::1] starts, units, column_starts, columns, barren, usable
    cdef long long[::1] places, all_rows, rows
    cdef list found

    @cython.locals(bits=cython.longlong, moved=cython.longlong, row=int, at=int, index=int)
    cdef void _load(self, int table) noexcept

    @cython.locals(sizes=int, table=int, row=int, before=int)
    cpdef list locked(self, int smallest, int largest)

    @cython.locals(one=cython.longlong, columns=cython.longlong, rows=cython.longlong, index=int, width=int, row=int)
    cdef void _extend(
        self, int table, int start, int size, long long chosen, long long together, int least, int most
    ) noexcept

    @cython.locals(table=int, first=int, low=int, high=int)
    cpdef list grown_corners(self, int height, int width)

    @cython.locals(one=cython.longlong, segment=cython.longlong, second=int, top=int, row=int)
    cdef void _grow(self, int table, int first, int at_a, int at_b, int height, int width) noexcept

@cython.locals(count=int)
cdef int _bit_count(long long mask) noexcept
