cimport cython

@cython.final
cdef class StrongLinks:
    cdef int unit_count, cell_count
    cdef long long mark
    cdef int[::1] starts, members, counts, candidate_starts, candidate_units, entered, cells, parents, lengths, ends, units
    cdef object all_ends, all_units
    cdef long long[::1] marks
    cdef signed char[::1] linking
    cdef const unsigned char[::1] exact

    @cython.locals(count=int, unit=int)
    cpdef tuple pairs(self, int first, int stop)

    @cython.locals(
        found=list, house=int, side=int, inner=int, outer=int, looked=bint, index=int, near=int, at=int, other=int,
        far=int,
    )
    cpdef list turbots(self)

    @cython.locals(
        found=list, house=int, one=int, other=int, middle=int, stop=int, index=int, near=int, start=int, at=int,
        far=int, end=int,
    )
    cpdef list bridged_cells(self)

    @cython.locals(found=list, path=list, first=int, count=int, head=int, low=int, index=int, cell=int)
    cpdef list remote_paths(self)

    @cython.locals(position=int)
    cdef bint _share_a_unit(self, int one, int other) noexcept

    @cython.locals(
        ends=list, units=list, numbers=dict, parts=list,
        unit=int, everything=int, index=int, candidate=int, position=int, part=int, rest=int,
    )
    cpdef tuple splits(self)

    @cython.locals(
        found=list, side=int, line=int, far=int, near=int, along=int, inwards=int, beyond=int, item=int, arm=int,
        position=int, box=int, outwards=int, hinge=object,
    )
    cpdef list hinges(self, int size)

    @cython.locals(unit=int, one=int, other=int, position=int, earlier=int)
    cdef void _find_links(self, int first, int stop) noexcept

    cdef inline int _partner(self, int unit, int candidate) noexcept

    cdef inline int _cell(self, int candidate) noexcept

    @cython.locals(at=int, unit=int, item=int)
    cdef int _enter(self, int candidate, int but, int count) noexcept

    @cython.locals(at=int, unit=int, item=int)
    cdef void _look_from(self, int candidate) noexcept

    @cython.locals(at=int, unit=int, item=int, other=int)
    cdef bint _also_seen(self, int candidate, int but, int nor) noexcept

    @cython.locals(line=int, item=int, first=int)
    cdef int _other_arm(self, int box, int inwards, int along) noexcept

    @cython.locals(item=int)
    cdef bint _cross(self, int line, int other, int box) noexcept

    @cython.locals(position=int)
    cdef inline bint _holds(self, int unit, int candidate) noexcept

    @cython.locals(part=int, index=int)
    cdef int _part_in(self, int other, int unit) noexcept

    @cython.locals(index=int, candidate=int, position=int, other=int)
    cdef bint _is_node(self, int part, int unit) noexcept

    @cython.locals(members=list, index=int)
    cdef object _node(self, int part, int unit, dict numbers)
