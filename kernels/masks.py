"""Loops over the bits of masks, which may be of any width."""

from collections.abc import Mapping

_WIDE = 4096  # one cell's candidates may lie far up such a mask


def members(mask: int) -> list[int]:
    """The numbers in a mask, in rising order."""
    if mask.bit_count() == 1:
        return [mask.bit_length() - 1]
    found = []
    first = (mask & -mask).bit_length() - 1 if mask.bit_length() > _WIDE else 0
    data = (mask >> first if first else mask).to_bytes(mask.bit_length() - first + 7 >> 3, "little")
    for byte in range(len(data)):
        bits = data[byte]
        while bits:
            bit = bits & -bits
            bits ^= bit
            found.append(first + 8 * byte + 4 * (bit > 8) + 2 * (bit & 0xCC > 0) + (bit & 0xAA > 0))
    return found


def union_over(table: Mapping[int, int], mask: int, start: int) -> int:
    """`start`, and what the table has for any member of the mask."""
    for number in members(mask):
        start |= table[number]
    return start


def common_over(table: Mapping[int, int], mask: int, start: int) -> int:
    """What the table has of `start` for every member of the mask."""
    for number in members(mask):
        start &= table[number]
    return start
