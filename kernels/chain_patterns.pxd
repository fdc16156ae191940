cimport cython

cdef int _UNITS, _ALL, _CELL, _BOX, _ROW, _COLUMN

@cython.final
cdef class ChainPatterns:
    cdef int two_count
    cdef list found
    cdef int[::1] members, units, bits, lowest, size, kind, left, twos

    @cython.locals(unit=int, size=int)
    cpdef list find_lemmas(self, int[::1] position)

    @cython.locals(left=int, first=int, second=int, kind=int, cover=int, inside=int, kept=int, place=int, at=int)
    cdef int _intersections(self, int base) except -1

    @cython.locals(index=int, base=int, left=int, one=int, other=int, kind=int)
    cdef int _pairs(self, int first_base, int last_base, int first_cover, int last_cover) except -1

    @cython.locals(rest=int, near=int, partner=int, far=int, grounds=int)
    cdef int _pair(self, int base, int one, int other) except -1

    cdef inline int _first(self, int unit, int mask) noexcept

    @cython.locals(rest=int)
    cdef int _clear(self, int cover, int kept, int ground, int partner) except -1
