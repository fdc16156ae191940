cimport cython

cdef int _HOUSES

@cython.final
cdef class Templates:
    cdef int size, count, unit_count
    cdef long long exact, left
    cdef const unsigned char[::1] complete
    cdef int[::1] starts, members, counts, candidate_starts, candidate_units, candidates
    cdef long long[::1] places, bits, homes, rows
    cdef unsigned char[::1] fitted
    cdef list unfit

    @cython.locals(size=int, digit=int, changed=bint, line=int, row=int)
    cpdef list in_no_template(self, long long nodes)

    @cython.locals(unfit=list, at=int)
    cdef list _unfit(self, long long nodes)

    @cython.locals(
        first=int, house=int, unit=int, total=int, needed=int, item=int, candidate=int, index=int, bit=cython.longlong
    )
    cdef bint _load(self, int digit) noexcept

    @cython.locals(
        wanted=cython.longlong, once=cython.longlong, twice=cython.longlong, thrice=cython.longlong,
        home=cython.longlong, house=cython.longlong, at=int,
    )
    cdef bint _complete(self, long long used) noexcept
