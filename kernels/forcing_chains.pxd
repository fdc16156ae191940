cimport cython

@cython.final
cdef class Chains:
    cdef int unit_count, reached
    cdef readonly int length
    cdef readonly long long work
    cdef const unsigned char[::1] exact
    cdef int[::1] starts, all_members, unit_starts, units, members, ends, nodes, parent, via, queue

    @cython.locals(unit=int, end=int, index=int, candidate=int)
    cpdef void load(self, bytes mask)

    @cython.locals(head=int, literal=int, candidate=int, index=int, unit=int, at=int, other=int)
    cpdef void spread(self, int start) noexcept

    @cython.locals(best=int, unit=int, total=int, at=int)
    cpdef int emptied(self, int first_unit, int last_unit) noexcept

    @cython.locals(chain=list)
    cpdef list back_from(self, int literal)
