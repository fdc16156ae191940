cimport cython

cdef long long STEPS, ONE, REACH

@cython.final
cdef class Pricing:
    cdef int option_count, item_count, open_count
    cdef int[::1] option_start, option_items, item_start, item_options, share, logarithm
    cdef int[::1] length, forced, open_start, open_options
    cdef long long[::1] spare

    @cython.locals(waiting=int, item=int, length=int, at=int, option=int)
    cpdef bint settle(self, unsigned char[::1] live, long long[::1] reduced)

    @cython.locals(at=int, item=int, other=int)
    cpdef void take(self, unsigned char[::1] live, int option)

    @cython.locals(options="int[::1]", share="int[::1]", _=int, item=int, first=int, end=int, at=int,
                   top=cython.longlong, shares=cython.longlong, lag=cython.longlong, lead=cython.longlong,
                   price=cython.longlong)
    cpdef void reprice(self, long long[::1] reduced, int heat, int sweeps)

    @cython.locals(options="int[::1]", spare="long long[::1]", option=int, item=int, first=int, end=int, at=int,
                   top=cython.longlong, total=cython.longlong)
    cpdef long long bound(self, long long[::1] reduced)

    @cython.locals(count=int, option=int)
    cpdef int discard(self, unsigned char[::1] live, long long slack)

    @cython.locals(best=int, at=int, option=int, least=cython.longlong, distance=cython.longlong)
    cpdef int nearest(self, long long[::1] reduced, const unsigned char[::1] counts, long long aim)

    @cython.locals(at=int, item=int, other=int, rival=int, place=int, touched=int)
    cdef int _drop_rivals(self, unsigned char[::1] live, int option, int waiting) noexcept

    @cython.locals(end=int, item=int, at=int)
    cdef void _list_open(self, unsigned char[::1] live) noexcept
