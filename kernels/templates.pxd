cimport cython

cdef int _HOUSES

@cython.final
cdef class Templates:
    cdef int size, count
    cdef long long exact, left
    cdef bytes complete
    cdef int[::1] starts, houses, cells
    cdef long long[::1] bits, homes
    cdef unsigned char[::1] fitted

    @cython.locals(result=list, unfit=list, digit=int, at=int)
    cpdef list in_no_template(self, bytes mask, long long nodes)

    @cython.locals(house=int, total=int, needed=int, cell=int, candidate=int, index=int, bit=cython.longlong, at=int)
    cdef bint _load(self, bytes mask, int digit)

    @cython.locals(
        wanted=cython.longlong, once=cython.longlong, twice=cython.longlong, thrice=cython.longlong,
        home=cython.longlong, house=cython.longlong, at=int,
    )
    cdef bint _complete(self, long long used) noexcept
