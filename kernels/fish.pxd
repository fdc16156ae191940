cimport cython

cdef int _HOUSES, _WIDEST

@cython.final
cdef class FishSearch:
    cdef int count
    cdef long long exact
    cdef readonly long long left
    cdef long long[::1] homes, held, meets
    cdef int[::1] sizes
    cdef list found

    @cython.locals(touched=cython.longlong, bit=cython.longlong, house=int)
    cpdef list shortfalls(self, long long cleared, long long bases, long long covers, int size, long long nodes)

    @cython.locals(touched=cython.longlong, home=cython.longlong, rest=cython.longlong, house=int, candidate=int)
    cdef long long _lay_out(self, long long cleared) noexcept

    @cython.locals(choices=cython.longlong, bit=cython.longlong, wider=cython.longlong, apart=cython.longlong)
    cdef void _cover(
        self, int house, int at, long long base, long long cover, long long bases, long long covers, long long reach,
        int more_bases, int more_covers,
    )

@cython.locals(position=int)
cdef int _position(long long bit) noexcept
