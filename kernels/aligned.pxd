cimport cython

cdef int _CELLS, _ALL

@cython.final
cdef class Aligned:
    cdef const unsigned char[::1] sees
    cdef int[::1] digits, small, empty, near, shared, excluding, lost

    @cython.locals(count=int, i=int, j=int, k=int, at=int, first=int, second=int, near=int, shared=int, found=list)
    cpdef list excluded(self, bytes mask, int size)

    @cython.locals(count=int, cell=int, at=int, digits=int, _=int)
    cdef int _load(self, const unsigned char* mask, int size) noexcept

    @cython.locals(kept=int, left=int, digit=int, options=int)
    cdef void _pair(self, int first, int second, int count) noexcept

    @cython.locals(count=int, at=int, kept_first=int, kept_second=int, kept_third=int, firsts=int, seconds=int, one=int, two=int, taken=int, options=int)
    cdef void _triplet(self, int first, int second, int third, int shared) noexcept

    cdef bint _joined(self, int one, int other) noexcept

    @cython.locals(options=int, at=int, rest=int)
    cdef int _beside(self, int taken, int cell, int count) noexcept
