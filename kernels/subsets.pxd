cimport cython

@cython.final
cdef class Tables:
    cdef int count
    cdef int[::1] heights, widths, entries
    cdef long long[::1] rows
    cdef list found

    @cython.locals(one=cython.longlong, bits=cython.longlong, row=int, column=int, candidate=int)
    cdef int _load(self, bytes mask, int table, int at)

    @cython.locals(at=int, table=int)
    cpdef list locked(self, bytes mask, int smallest, int largest)

    @cython.locals(one=cython.longlong, bits=cython.longlong, row=int)
    cdef void _extend(self, int table, int start, int size, long long chosen, long long together, int least, int most)

    @cython.locals(at=int, table=int, first=int, low=int, high=int)
    cpdef list grown_corners(self, bytes mask, int height, int width)

    @cython.locals(one=cython.longlong, segment=cython.longlong, second=int, top=int, row=int)
    cdef void _grow(self, int table, int first, int at_a, int at_b, int height, int width)

@cython.locals(count=int)
cdef int _bit_count(long long mask) noexcept
