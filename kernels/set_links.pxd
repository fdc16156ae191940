cimport cython

@cython.final
cdef class SetLinks:
    cdef int size
    cdef int[::1] starts, members, counts, candidate_starts, candidate_units, nodes, held
    cdef long long[::1] digits, taken
    cdef list ends, owners

    @cython.locals(als=tuple, cells=tuple, house=int, cell=int, digit=int, other=int, digits=cython.longlong)
    cpdef tuple links(self, list sets, dict numbers)

    @cython.locals(one=cython.longlong, count=int, cell=int, index=int, own=int, at=int, unit=int, item=int)
    cdef void _group(self, int house, tuple cells, int digit, dict numbers)

    @cython.locals(taken=cython.longlong, left=cython.longlong, on=int, off=int)
    cdef void _force(self, int cell, long long digits, tuple owner)

    cdef void _add(self, int one, int other, tuple owner)

    @cython.locals(at=int)
    cdef bint _holds(self, int unit, int candidate) noexcept
