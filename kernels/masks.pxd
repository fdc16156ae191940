cimport cython

@cython.locals(found=list, data=bytes, first=int, byte=int, bits=int, bit=int)
cpdef list members(mask)

cpdef union_over(table, mask, start)

cpdef common_over(table, mask, start)
