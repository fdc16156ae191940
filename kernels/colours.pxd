cimport cython

@cython.final
cdef class Painter:
    cdef int[::1] starts, members, counts, candidate_starts, candidate_units, side, last_end, seen, cluster, touched

    @cython.locals(found=list, end_before="int[::1]", end=int, count=int, colours=tuple, index=int)
    cpdef list clusters(self, int[::1] ends, bint telling)

    @cython.locals(index=int, count=int, consistent=bint, candidate=int, end=int, other=int)
    cdef int _paint(self, int root, int[::1] ends, int[::1] end_before) noexcept

    @cython.locals(
        touched=int, index=int, candidate=int, position=int, unit=int, item=int, other=int, tells=bint, throughout=int
    )
    cdef bint _tells(self, int count) noexcept
