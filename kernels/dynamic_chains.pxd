cimport cython

cdef int _CELLS, _UNITS, _LITERALS, _LEMMA, _ALL, _NONE, _BOTH_WAYS, _CELL, _HOUSE, _CONTRADICTION

@cython.final
cdef class DynamicChains:
    cdef bint dynamic, one_digit
    cdef int count, first, stamp, length, distinct
    cdef tuple rules
    cdef list lemmas
    cdef int[::1] members, units, bits, lowest, position, left, literal, cause, depth, seen, edges, parents
    cdef int[::1] node, run_start, run_end, harmless, tally, ends, rank, best_ends, best_unit, cases, queue, counted

    @cython.locals(unit=int, at=int, literal=int, found=list)
    cpdef list lengths(self, bytes mask, int form, tuple rules)

    @cython.locals(unit=int, literal=int, found=list)
    cpdef list find_lemmas(self, int form, tuple rules, int[::1] position)

    @cython.locals(splits=bint, unit=int, literal=int, digits=int, start=int, node=int)
    cdef int _scan(self, int form, tuple rules) except -1

    @cython.locals(head=int, clash=int, node=int, literal=int, at=int)
    cdef int _suppose(self, int start) except -1

    @cython.locals(node=int, edge=int)
    cdef inline int _add(self, int literal, int cause, int parents) noexcept

    @cython.locals(candidate=int, at=int, unit=int, rest=int, literal=int)
    cdef int _block(self, int node) noexcept

    @cython.locals(candidate=int, before=int, at=int, unit=int, rest=int, literal=int, forced=int)
    cdef inline int _force(self, int node) noexcept

    @cython.locals(literal=int)
    cdef inline int _cite(self, int unit, int gone, int parents) noexcept

    @cython.locals(before=int)
    cdef int _apply_rules(self) except -1

    @cython.locals(literal=int, cell=int, bit=int, rest=int, node=int, parents=int, ground=int)
    cdef int _take(self, tuple lemma) except -1

    cdef int _make_room(self, int parents) except -1

    @cython.locals(count=int, rest=int)
    cdef int _split_unit(self, int unit) except -1

    @cython.locals(stamp=int, case=int, common=int, node=int, literal=int)
    cdef int _split(self, int count, int kind, int unit) except -1

    @cython.locals(least=int, at=int)
    cdef int _offer(self, int literal, int count, int kind, int unit) except -1

    @cython.locals(stamp=int, head=int, count=int, node=int, edge=int, parent=int)
    cdef int _trace(self, int end) except -1

    @cython.locals(fingerprint=int, at=int, length=int)
    cdef int _count_lemma(self, tuple lemma) except -1

    @cython.locals(grounds=list, fingerprint=cython.longlong, at=int, head=int, node=int)
    cdef tuple _as_lemma(self, int literal)
