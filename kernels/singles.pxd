cimport cython

@cython.final
cdef class Singles:
    cdef int waiting
    cdef bint busy, changed
    cdef bytearray live, placed
    cdef int[::1] starts, members, unit_starts, units, count, queue, round, ranks, house_first, house_stop
    cdef long long[::1] total
    cdef signed char[::1] met
    cdef unsigned char[::1] open
    cdef const unsigned char[::1] kinds

    @cython.locals(unit=int)
    cpdef tuple close(self, live, placed, int hardest)

    @cython.locals(first=int, second=int, third=int, size=int, index=int, candidate=int)
    cpdef tuple rounds(self, live, placed, list found)

    @cython.locals(found=list, full=int, unit=int, index=int, other=int)
    cpdef list run(self, live, placed, bint full_houses, int most)

    @cython.locals(kept=int, index=int, unit=int)
    cdef int _tidy(self) noexcept

    @cython.locals(other=int)
    cdef bint _is_last(self, int unit) noexcept

    cdef tuple _masks(self, live, placed)

    @cython.locals(live=bytearray, placed=bytearray, unit=int, candidate=int, byte=int, now=int, change=int, bits=int, bit=int, at=int, waiting=int)
    cdef void _load(self, live_mask, placed_mask)

    @cython.locals(at=int, unit=int, index=int, other=int)
    cdef void _place(self, int candidate) noexcept

    @cython.locals(at=int, unit=int)
    cdef inline void _shut(self, int candidate) noexcept

    cdef inline bint _is_open(self, int candidate) noexcept
