cimport cython

cdef int _MOST_PARTNERS

@cython.final
cdef class Rectangles:
    cdef int size, usable_count
    cdef bint every
    cdef public object allowed
    cdef int[::1] corners, starts, items, counts, candidate_starts, candidate_units, usable
    cdef long long[::1] digits, live, common, others
    cdef list found

    @cython.locals(rectangle=int, at=int, common=cython.longlong)
    cpdef void allow(self, bytes allowed)

    @cython.locals(index=int, firsts=cython.longlong, first=cython.longlong, seconds=cython.longlong)
    cpdef list deadly(self, bytes live, bint every)

    @cython.locals(one=cython.longlong, bits=cython.longlong, cell=int, first=int, byte=int)
    cdef void _read(self, bytes mask) noexcept

    @cython.locals(roof=int, settled=int, extras=cython.longlong, digits=cython.longlong, corner=int, offers=int)
    cdef void _examine(self, int rectangle, long long pair) noexcept

    @cython.locals(
        offers=int, digit=int, lines=int, side=int, one=int, other=int, inside=int, is_roof=bint, at=int, unit=int,
        line=int, held=cython.longlong, corner=int, tied=int,
    )
    cdef int _ties(self, int first, long long pair, int roof, long long extras) noexcept

    @cython.locals(at=int)
    cdef bint _holds(self, int unit, int candidate) noexcept

    @cython.locals(count=int, at=int, digits=cython.longlong)
    cdef bint _has_subset(self, int unit, int one, int other, long long extras) noexcept

    @cython.locals(index=int, together=cython.longlong, spare=cython.longlong, _=int)
    cdef bint _locks(self, long long digits, int cells, int start, int count) noexcept

@cython.final
cdef class Loops:
    cdef int size, longest
    cdef readonly int left
    cdef long long pair
    cdef const unsigned char[::1] free
    cdef int[::1] starts, members, counts, candidate_starts, candidate_units, loop, sides
    cdef long long[::1] digits
    cdef list found

    @cython.locals(cell=int, unit=int)
    cpdef list find(self, int nodes)

    @cython.locals(
        plain=int, nearly=int, cell=int, once=cython.longlong, twice=cython.longlong, thrice=cython.longlong,
        extra=cython.longlong,
    )
    cdef bint _is_common(self, long long pair) noexcept

    @cython.locals(extra=cython.longlong, first=int, stop=int, at=int, unit=int)
    cdef void _extend(self, int candidate, int length, int side, int roof, long long extras) noexcept

    @cython.locals(best=int, index=int, at=int, unit=int)
    cdef int _unmatched(self, int length) noexcept

    @cython.locals(digits=cython.longlong, index=int)
    cdef bint _may_join(self, int candidate, int length) noexcept
