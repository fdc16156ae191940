cimport cython

cdef bytes _BITS

cdef int _WORD, _FIELD

@cython.final
cdef class AlmostLocked:
    cdef readonly int size, cell_count, width, count, set_count, group_count
    cdef readonly long long[::1] digits, peers, set_cells, group_cells, seen, places
    cdef readonly int[::1] set_start, set_groups, group_in, group_digit, latest, previous
    cdef int largest
    cdef int[::1] house_start, house_cells
    cdef long long[::1] shared
    cdef list packed

    @cython.locals(one=cython.longlong, index=int, together=cython.longlong, more=cython.longlong, count=int)
    cdef void _grow(self, int house, int start, long long chosen, int size, long long digits, long long shared)

    @cython.locals(packed=cython.longlong, house=int, held=object, digits=cython.longlong, index=int, digit=int)
    cpdef tuple described(self, int als, list candidates, list by_digit)

    @cython.locals(found=list, cells=list, packed=cython.longlong, house=int, index=int)
    cpdef list with_several_cells(self)

    @cython.locals(
        width=int, room=int, one=cython.longlong, cell=int, digit=int, end=int, als=int, packed=cython.longlong,
        house=int, digits=cython.longlong, index=int, group=int,
    )
    cpdef tabulate(self, peers, int most)

    @cython.locals(width=int, new=int, word=int, group=int, index=int, cell=int)
    cdef int _group(self, int als, int house, int digit) noexcept

    @cython.locals(at=int, group=int, word=int, bits=cython.longlong, cell=int)
    cpdef list watchers(self, int als)

@cython.locals(count=int)
cdef int _bit_count(long long mask) noexcept
