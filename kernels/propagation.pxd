cimport cython

cdef double _LONGEST_MEMORY

@cython.final
cdef class Diagram:
    cdef int[::1] cells, layers, tails, heads, digits, domains, usable, ends
    cdef long long[::1] marks
    cdef long long stamp
    cdef int length, node_count

    @cython.locals(reached=cython.longlong, alive=cython.longlong, count=int, place=int, domain=int, edge=int, at=int)
    cdef bint narrow(self) noexcept

    @cython.locals(place=int)
    cpdef supported(self, list domains)

    @cython.locals(paths="double[::1]", place=int, at=int, edge=int)
    cpdef double path_count(self)

    @cython.locals(at=int, edge=int)
    cpdef list live_edges(self, int place)

@cython.locals(count=int)
cdef int _count(int mask) noexcept

@cython.final
cdef class Propagation:
    cdef int[::1] peer_starts, peers, houses, watcher_starts, watchers, crossings
    cdef int[::1] domains, branched, singles, queue, queued
    cdef double[::1] failures
    cdef list diagrams
    cdef int size, cell_count, house_count, crossing_count, room, depth, base, single_count, first, last
    cdef readonly long long nodes, found, changes
    cdef long long patience
    cdef int first_tried
    cdef double bump

    cdef void _restart(self) noexcept

    @cython.locals(cell=int)
    cpdef void start(self, list domains)

    @cython.locals(cell=int)
    cpdef int run(self, long long stop_at, long long most_nodes)

    @cython.locals(before=cython.longlong)
    cpdef long long refutation_length(self, int candidate)

    @cython.locals(digit=int, gain=double, cell=int)
    cpdef double gain(self, int candidate, bint supposed)

    @cython.locals(cell=int, quiet=int, left=int, digit=int)
    cpdef bint is_hopeless(self, int widest)

    @cython.locals(other=int)
    cdef bint _holds_with(self, int cell, int digits) noexcept

    @cython.locals(other=int)
    cdef void _branch(self, int cell, int digit) noexcept

    @cython.locals(other=int)
    cdef void _blame(self, int cell) noexcept

    @cython.locals(best=int, highest=double, cell=int, count=int, score=double)
    cdef int _choose(self) noexcept

    @cython.locals(cell=int, digit=int, at=int, domain=int, number=int, holds=bint, before=cython.longlong)
    cdef bint _propagate(self, int changed) noexcept

    @cython.locals(at=int, number=int)
    cdef bint _set(self, int cell, int domain) noexcept

    @cython.locals(place=int)
    cdef bint _narrow(self, Diagram diagram) noexcept

    @cython.locals(once=int, twice=int, at=int, domain=int, own=int)
    cdef bint _hidden_singles(self, int house) noexcept

    @cython.locals(at=int, first=int, second=int)
    cdef bint _locked_candidates(self) noexcept

    @cython.locals(digits=int, place=int)
    cdef int _digits_outside(self, int house, int shared) noexcept

    @cython.locals(place=int, cell=int, domain=int)
    cdef bint _keep_outside(self, int house, int shared, int digits) noexcept
