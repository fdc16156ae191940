cimport cython

@cython.final
cdef class Rectangles:
    cdef int size
    cdef int[::1] corners, live, allowed
    cdef list found

    @cython.locals(cell=int, digit=int, candidate=int, rectangle=int, at=int, firsts=int, first=int, seconds=int)
    cpdef list deadly(self, bytes live, bytes allowed)

    @cython.locals(plain=int, settled=int, at=int, digits=int)
    cdef void _examine(self, int rectangle, int pair)
