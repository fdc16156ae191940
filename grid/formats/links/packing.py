"""The lz-string compression of links, and the damage that sharing does to it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice
from string import ascii_lowercase, ascii_uppercase, digits

from whydoku.grid.errors import InputError

LONGEST_UNPACKED = 2_000_000  # characters
_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_MOST_REPAIRS = 300


def packed(text: str) -> str:
    import lzstring  # type: ignore[import-untyped]

    units = text.encode("utf-16-be", "surrogatepass")
    return str(
        lzstring.compress_to_base64("".join(chr(a << 8 | b) for a, b in zip(units[::2], units[1::2], strict=True)))
    )


def unpacked(data: str) -> str:
    """It is the text of one object. Whatever follows the data's own end mark is ignored."""
    import lzstring

    data = data.strip().replace(" ", "+").partition("=")[0]
    for attempt in islice(_repairs(data), _MOST_REPAIRS):
        if (length := _unpacked_length(attempt)) is not None:
            if length > LONGEST_UNPACKED:
                raise InputError("links.too-large", limit=LONGEST_UNPACKED)
            with suppress(IndexError, KeyError, ValueError):
                text = lzstring.decompress_from_base64(attempt + "AA") or ""
                if text.startswith("{") and text.rstrip().endswith("}"):
                    return str(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    raise InputError("links.damaged")


def _repairs(data: str) -> Iterator[str]:
    """In a path, browsers and chat programs turn // into /."""
    slashes = [found.start() for found in re.finditer("/", data)]
    for count in range(3):
        for doubled in combinations(slashes, count):
            yield "/".join(data[start:end] for start, end in zip((0, *doubled), (*doubled, None), strict=True))


def _unpacked_length(data: str) -> int | None:
    """The library has no limit, and its output grows with the square of its input. So the phrases are measured first.

    None if the data has no proper end.
    """
    bits, at = "".join(f"{_ALPHABET.index(letter):06b}" for letter in data), 0
    lengths, previous, total = [0, 0, 0], 0, 0  # of the phrases; the first three numbers are commands
    while at < len(bits) and total <= LONGEST_UNPACKED:
        width = len(lengths).bit_length()
        number, at = int(bits[at : at + width][::-1], 2), at + width
        if number == 2:
            return total
        if number < 2:  # a new character
            at += 8 << number
            number = len(lengths)
            lengths.append(1)
        if previous:
            lengths.append(previous + 1)
        if number >= len(lengths):
            return None
        previous = lengths[number]
        total += previous
    return total if total > LONGEST_UNPACKED else None
