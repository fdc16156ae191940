cimport cython

cdef int OPEN, TRUE, FALSE, GONE, _EMPTY, _DEAREST, _DECISIVE

@cython.final
cdef class Net:
    cdef int unit_count, candidate_count, exclusive, waiting_count, lone_count, base
    cdef readonly int height, broken
    cdef readonly long long work
    cdef long long stamp, limit
    cdef const unsigned char[::1] exact
    cdef int[::1] starts, all_members, unit_starts, units, members, ends, left, idle, lone
    cdef int[::1] status, reason, cost, when, trail, waiting, waiting_cost, waiting_candidate
    cdef long long[::1] seen, harmless

    @cython.locals(candidate=int, unit=int, end=int, index=int)
    cpdef void load(self, bytes mask, int first_unit, long long limit)

    cpdef bint is_open(self, int candidate) noexcept

    cpdef int reason_for(self, int candidate) noexcept

    cpdef int place_of(self, int candidate) noexcept

    @cython.locals(found=list, index=int, candidate=int)
    cpdef list events(self, int height)

    @cython.locals(mask=bytearray, index=int, candidate=int)
    cpdef bytearray blocked(self, int height)

    cpdef bint suppose(self, int candidate) noexcept

    cpdef bint deny(self, int candidate) noexcept

    @cython.locals(candidate=int, index=int)
    cpdef void undo(self, int height) noexcept

    @cython.locals(height=int, size=int, index=int, forced=int)
    cpdef int refutation_size(self, int candidate) noexcept

    @cython.locals(height=int, total=int, at=int, lost=int, index=int, unit=int)
    cpdef int gain(self, int candidate, bint holds) noexcept

    @cython.locals(best=int, candidate=int, best_gain=cython.longlong, best_size=cython.longlong, size=cython.longlong, gain=cython.longlong)
    cpdef int best_refutable(self) noexcept

    @cython.locals(candidate=int, quiet=int, height=int, index=int)
    cpdef bint exhaust(self) noexcept

    @cython.locals(index=int)
    cdef void _begin(self) noexcept

    @cython.locals(index=int, unit=int, at=int)
    cdef void _place(self, int candidate, int reason, int cost) noexcept

    @cython.locals(index=int, unit=int)
    cdef void _block(self, int candidate, int blocker) noexcept

    @cython.locals(priced=int, cheapest=int, index=int, best=int)
    cdef bint _follow(self) noexcept

    @cython.locals(unit=int, last=int, previous=int, cost=int, at=int, candidate=int)
    cdef void _price(self, int index) noexcept

    @cython.locals(at=int)
    cdef void _need(self, int unit) noexcept
