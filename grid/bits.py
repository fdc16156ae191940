"""Sets of small numbers held in one int. Throughout the project such a set is called a mask."""

from collections.abc import Iterable, Sequence

from whydoku.kernels.masks import members as members

# What the bits of a mask stand for.
CandidateMask = int
CellMask = int
DigitMask = int


def mask_of(numbers: Iterable[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask


def union(masks: Iterable[int]) -> int:
    result = 0
    for mask in masks:
        result |= mask
    return result


def lowest(mask: int) -> int:
    """The smallest number in a mask that is not empty."""
    return (mask & -mask).bit_length() - 1


def as_bytes(mask: int, size: int) -> bytes:
    """A mask of numbers below `size` as kernels read it: number n is bit n % 8 of byte n // 8."""
    return mask.to_bytes(size // 8 + 1, "little")


def holders_by_bit(masks: Sequence[int]) -> dict[int, int]:
    """For each bit, as a mask of its own: the places in the list of the masks that have it, as a mask too."""
    letter = {mask: chr(number) for number, mask in enumerate(set(masks))}
    text = "".join(map(letter.__getitem__, reversed(masks)))
    return {
        1 << bit: int(text.translate(["01"[mask >> bit & 1] for mask in letter]), 2) for bit in members(union(letter))
    }
