cimport cython

cdef int FAR, _WORD
cdef object _INTS

@cython.final
cdef class Implications:
    cdef int singles, node_count, reached, first_weak_unit
    cdef long long mark
    cdef bint indexed
    cdef public object loaded
    cdef public int surveyed
    cdef readonly int bound, linked_count
    cdef readonly long long work
    cdef list closing
    cdef int[::1] unit_starts, unit_members, unit_counts, candidate_starts, candidate_units, group_starts, group_items
    cdef int[::1] strong, linked, nodes, rival_starts, rivals, proof, refutation, seen, first_group, next_group
    cdef int[::1] used, covered, starts, targets, queue, distance
    cdef long long[::1] words, marks

    cdef void _make_room(self, int count)

    @cython.locals(count=int, node=int)
    cpdef void load(self, tuple groups, strong, int first_weak_unit)

    @cython.locals(
        one=cython.longlong, starts=cython.longlong, words="long long[::1]", strong="int[::1]", nodes="int[::1]",
        rivals="int[::1]", rival_starts="int[::1]", offs=int, ons=int, earlier=int, word=int, batch=int, index=int, at=int,
        links=int, end=int, node=int, rival=int, work=int,
    )
    cpdef void survey(self, int first, int stop, int most_links)

    cdef void _close(self, long long starts, int first, int last, int links) noexcept

    @cython.locals(found=list, node=int)
    cpdef list refutable(self)

    @cython.locals(found=list, node=int)
    cpdef list provable(self)

    @cython.locals(found=list, links=int, first=int, last=int)
    cpdef list closable(self, bint idle)

    @cython.locals(at=int)
    cdef bint _share_a_rival(self, int first, int last) noexcept

    @cython.locals(found=list, index=int, off=int, on=int, end=int)
    cpdef list links_along(self, list nodes)

    @cython.locals(edge=int, last=int)
    cpdef int length(self, int start, int goal)

    @cython.locals(nodes=list, found=bint)
    cpdef list path(self, int start, int goal, int length, long long work)

    @cython.locals(options=list, edge=int, following=int, excess=int, found=bint)
    cdef bint _extend(self, int literal, int goal, int left, long long work, list nodes)

    @cython.locals(index=int, literal=int, further=int, edge=int, following=int)
    cdef int _spread(self, int start, int stop_parity, bint avoid_used) noexcept

    cdef inline int _size(self, int node) noexcept

    cdef inline int _member(self, int node, int index) noexcept

    @cython.locals(index=int)
    cdef void _use(self, int node, int change) noexcept

    @cython.locals(index=int)
    cdef bint _is_used(self, int node) noexcept

    @cython.locals(
        seen="int[::1]", first_group="int[::1]", next_group="int[::1]", group=int, node=int, index=int, position=int,
        end=int, count=int,
    )
    cdef void _add_weak(self)

    @cython.locals(count=int, member=int, candidate=int, mark=cython.longlong, position=int, unit=int, index=int, other=int)
    cdef int _look_from(self, int node) noexcept

    @cython.locals(larger="int[::1]", index=int)
    cdef void _grow(self, int used)

    @cython.locals(end=int, at=int, literal=int, index=int, node=int)
    cdef void _index(self)

    cdef inline void _add_edge(self, int start, int end) noexcept
