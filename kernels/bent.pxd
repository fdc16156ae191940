cimport cython

@cython.final
cdef class BentSets:
    cdef int size, cell_count
    cdef int[::1] counts, chosen, usable
    cdef long long[::1] digits, repeats
    cdef const unsigned char[::1] sees

    @cython.locals(count=int, cell=int)
    cpdef list find(self, int size)

    @cython.locals(
        index=int, cell=int, digits=cython.longlong, loose=cython.longlong, every=cython.longlong, earlier=int, end=int,
        later=int, other=int, shared=cython.longlong, repeats=cython.longlong,
    )
    cdef void _extend(self, int depth, int start, int stop, long long once, long long twice, list found) noexcept

    @cython.locals(cell=int, depth=int)
    cdef bint _removes(self, long long digit) noexcept

@cython.locals(_=int)
cdef bint _at_most(long long mask, int bits) noexcept
