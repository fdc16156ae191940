"""The ways to cut the rows of a grid into cells."""

import re
from collections.abc import Iterator, Sequence

from whydoku.grid.formats.symbols import BLANKS, SIZES

Cells = list[list[str]]

BRACKETED = re.compile(r"[\[({][\d, ._]{0,20}[\])}]")


def is_marked_row(text: str) -> bool:
    """Whether it is nine cells apart by spaces, with each cell's marks in brackets."""
    cells = BRACKETED.sub(".", text).replace("|", " ").split()
    groups = BRACKETED.findall(text)
    is_grid = len(groups) == 9 and all(len(re.findall(r"[\d._]", group)) == 9 for group in groups)
    return bool(groups) and not is_grid and len(cells) == 9 and all(len(cell) == 1 for cell in cells)


def cuts(texts: Sequence[str]) -> Iterator[Cells]:
    """Where two ways fit equally well, the earlier is meant."""
    written, whole = texts, "\n".join(texts)
    if "{" in whole and re.fullmatch(r"[\s|.]*\d[\d\s|.]*", BRACKETED.sub("", whole)):
        # Beside digits that stand bare, a digit in braces is a pencil mark even when it is alone.
        pieces = (re.findall(rf"{BRACKETED.pattern}|[^\s|]", text) for text in written)
        yield [[re.sub("[, ]", "", piece) for piece in row] for row in pieces]
    if re.search(r"^\s*[\[{(]|[\]}][,;\s]*$", whole, re.MULTILINE) or '"' in whole or "'" in whole:
        texts = [re.sub(r"^\s*\((?!\d*\))|[\]})][\]}),;\s]*+$|[\[\]{}\"']", "", text) for text in texts]
    for delimiter in "\t;,":
        if whole.count(delimiter) >= 3 * len(texts):
            yield _trimmed([list(map(field, text.split(delimiter))) for text in texts])
            if '"' in whole:
                yield _trimmed([list(map(field, split_fields(text, delimiter))) for text in written])
    segments = [text.strip().removeprefix("|").removesuffix("|").split("|") for text in texts]
    barred = [[segment.strip() for segment in row] for row in segments]
    if "|" in whole and not any(" " in cell or (len(cell) > 1 and len(row) < 6) for row in barred for cell in row):
        yield barred
        yield [[cell.strip() for cell in text.split("|")] for text in texts]
    if "|" in whole and not re.search(r"[.*_-]", whole):
        for size in SIZES:
            yield [_by_position(row, size) for row in segments]
        yield [_by_position(text.split("|"), 9) for text in texts]
    tokens = [re.sub(r"[|,;]|(?<!\S)[+:](?!\S)", " ", text).split() for text in texts]
    if "!" in whole and all(2 <= text.count("!") <= 4 for text in texts):
        tokens = [" ".join(row).replace("!", " ").split() for row in tokens]
    grouped = sum(len(token) > 2 and bool(re.search("[.0]", token)) for row in tokens for token in row) > len(texts)
    characters = [re.findall(r"\+[1-9]|.", "".join(row)) for row in tokens]
    regular = len({len(token) for row in tokens for token in row}) == 1 and len(tokens[0]) < 6
    yield from (characters,) if grouped else (characters, tokens) if regular else (tokens, characters)
    if BRACKETED.search(whole):
        pieces = (re.findall(rf"{BRACKETED.pattern}|[^\s|]", text) for text in written)
        yield [[piece[1:-1].strip() if len(piece) > 1 else piece for piece in row] for row in pieces]
    if aligned := _aligned(written):
        yield aligned


def split_fields(text: str, delimiter: str) -> list[str]:
    if '"' not in text:
        return text.split(delimiter)
    import csv

    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [text]


def field(text: str) -> str:
    """Programs that hold a grid as floating-point numbers write 5 as 5.0 or 5e+00, and a blank as NaN."""
    text = text.strip()
    if text.lower() in ("nan", "none", "null") or text == "NA":
        return ""
    return re.sub(r"(?<=\d)(?:\.0+|(?:\.0*)?[eE]\+00)$", "", text)


def _aligned(texts: Sequence[str]) -> Cells | None:
    """Whatever stands at the same place in every row is furniture: a bullet, a bar, a quote, any separator."""
    if len(texts) < 4 or len(set(map(len, texts))) > 1:
        return None
    places = list(zip(*texts, strict=True))
    used = {mark for place in places if len(set(place)) > 1 for mark in place}
    columns = [place for place in places if len(set(place)) > 1 or place[0].isalnum() or place[0] in used - {" "}]
    # Beside another blank, a space is a missing cell.
    if (any(map(str.isspace, used)) and used & set(BLANKS)) or len(columns) not in SIZES:
        return None
    if "".join(columns[0]).upper().startswith(("0123", "1234", "9876", "ABCD")):  # labels, beside an empty column
        return None
    return [[mark.strip() for mark in row] for row in zip(*columns, strict=True)]


def _trimmed(cells: Cells) -> Cells:
    """Drops the empty columns that a spreadsheet adds, when there is no doubt which those are."""
    width, size = len(cells[0]), len(cells)
    if any(len(row) != width for row in cells):
        # A list in a program has a comma after every row but the last.
        return (
            [row[:-1] if len(row) == len(cells[-1]) + 1 and not row[-1] else row for row in cells]
            if all(all(row[:-1]) for row in cells)
            else cells
        )
    used = [column for column in range(width) if any(row[column] for row in cells)]
    if size not in SIZES or width <= size or not used:
        return cells
    if len(used) == size:
        return [[row[column] for column in used] for row in cells]
    starts = [start for start in range(width - size + 1) if start <= used[0] and used[-1] < start + size]
    return [row[starts[0] : starts[0] + size] for row in cells] if len(starts) == 1 else cells


def _by_position(segments: list[str], size: int) -> list[str]:
    """The cells of a ruled row in which a space is a blank, or none if the row has no even pitch."""
    count, rest = divmod(size, len(segments))
    cells: list[str] = []
    for segment in segments:
        pitches = {count: segment, 2 * count + 1: segment[1::2], 3 * count: segment[1::3]}
        picked = pitches.get(len(segment))
        if rest or picked is None or picked.replace(" ", "") != segment.replace(" ", ""):
            return []
        cells += [character.strip() for character in picked]
    return cells
