cimport cython

@cython.final
cdef class SectorSearch:
    cdef int[::1] digits, box_of, rows, places, box_cells, in_row, in_column, in_box, cell_at
    cdef int size, longest, most_filled, height, smallest
    cdef readonly int work

    @cython.locals(index=int)
    cpdef list locked(self, tuple rows, int smallest)

    @cython.locals(count=int, column=int, more=int, index=int, cell=int)
    cdef void _widen(self, int start, int columns, int width, int filled, list found)

    @cython.locals(count=int, first_row=int, column=int, digit=int, position=int, cell=int, row=int, spare=int, least=int)
    cdef bint _is_locked(self, int width, int empty) noexcept

    @cython.locals(count=int, position=int)
    cdef int _apart(self, int places) noexcept

    @cython.locals(position=int)
    cdef bint _coverable(self, int places, int houses) noexcept
