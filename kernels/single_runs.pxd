cimport cython

@cython.final
cdef class SingleRuns:
    cdef int[::1] starts, members, unit_starts, units, order, house_starts, house_of, count, missing
    cdef const unsigned char[::1] exact

    @cython.locals(found=list, full=int, index=int, unit=int)
    cpdef list run(self, bytearray mask, bint full_houses, int most)

    @cython.locals(house=int, unit=int)
    cdef int _last_in_a_house(self)

    @cython.locals(index=int)
    cdef int _first_in_order(self)

    @cython.locals(house=int, unit=int, byte=int, bits=int, candidate=int, at=int)
    cdef void _count(self, bytearray mask)

    @cython.locals(at=int, index=int, other=int, each=int, unit=int)
    cdef void _place(self, int candidate, bytearray mask)
