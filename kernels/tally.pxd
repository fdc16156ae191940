cimport cython

cdef int _WORD

@cython.final
cdef class Tally:
    cdef readonly int unit_count
    cdef readonly int[::1] unit_starts, unit_items, candidate_starts, candidate_units, counts, members
    cdef readonly long long[::1] places
    cdef readonly bytes exact
    cdef public object loaded
    cdef signed char[::1] positions

    @cython.locals(unit=int, index=int, at=int)
    cdef void _locate(self) noexcept

    @cython.locals(one=cython.longlong, unit=int, byte=int, bits=int, bit=int, candidate=int, at=int)
    cpdef void load(self, bytes mask) noexcept

    @cython.locals(result=bytearray, unit=int)
    cpdef bytearray copy_counts(self)

    @cython.locals(places=list, unit=int)
    cpdef list copy_places(self)

    @cython.locals(found=list, base=int, first=int, at=int, cover=int)
    cpdef list confined(self, int first_unit)

    @cython.locals(at=int, stop=int, index=int)
    cdef bint _inside(self, int base, int cover) noexcept
