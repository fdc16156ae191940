cimport cython

cdef bytes _BITS

@cython.final
cdef class Crossings:
    cdef long long[::1] digits, first, second
    cdef int largest, length, crossing, core, shared, excess, wing
    cdef long long core_digits, wing_digits

    @cython.locals(crossing=int, start=int, position=int)
    cpdef list locked(self, int[::1] crossings, int length)

    @cython.locals(position=int, filled=int, core=int)
    cdef void _cores(self, int shared, list found) noexcept

    @cython.locals(in_first=cython.longlong, in_second=cython.longlong, taken=int, position=int)
    cdef bint _removes(self, int wing, long long digits) noexcept

    @cython.locals(gain=int, position=int, together=cython.longlong)
    cdef void _first_wings(self, int start, int wing, int size, long long digits, list found) noexcept

    @cython.locals(taken=int, position=int, cell=cython.longlong)
    cdef void _second_wings(self, int start, int wing, int size, long long digits, int wanted, list found) noexcept

@cython.locals(count=int)
cdef int _bit_count(long long mask) noexcept
