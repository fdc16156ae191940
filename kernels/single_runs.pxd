cimport cython

@cython.final
cdef class SingleRuns:
    cdef int[::1] starts, members, unit_starts, units, order, house_of, count, missing

    @cython.locals(found=list, first=int, full=int, index=int, unit=int, house=int)
    cpdef list run(self, bytearray mask, bint full_houses, int most)

    @cython.locals(house=int, unit=int, byte=int, bits=int, candidate=int, at=int)
    cdef void _count(self, bytearray mask)

    @cython.locals(at=int, index=int, other=int, each=int, unit=int)
    cdef void _place(self, int candidate, bytearray mask)
