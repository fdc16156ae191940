cimport cython

@cython.final
cdef class Links:
    cdef int item_count, level
    cdef readonly int option_count
    cdef bint retreating
    cdef readonly long long nodes, found
    cdef const unsigned char[::1] primary
    cdef int[::1] first, item, option, beside, up, down, left, right, length, chosen
    cdef long long[::1] failures

    @cython.locals(option=int, node=int)
    cdef void _lay_out(self, int[::1] starts, int[::1] items) noexcept

    @cython.locals(head=int, last=int, item=int, option=int, node=int)
    cpdef void start(self, const unsigned char[::1] allowed)

    @cython.locals(pause_at=cython.longlong, node=int, item=int)
    cpdef int run(self, long long until_found, long long more_nodes)

    @cython.locals(level=int)
    cpdef list solution(self)

    @cython.locals(best=int, item=int)
    cdef int _pick_item(self) noexcept

    @cython.locals(other=int)
    cdef void _commit(self, int node) noexcept

    @cython.locals(option=int, first=int, last=int, other=int)
    cdef void _withdraw(self, int node) noexcept

    @cython.locals(node=int, other=int, above=int, below=int)
    cdef void _cover(self, int item) noexcept

    @cython.locals(node=int, other=int)
    cdef void _uncover(self, int item) noexcept
