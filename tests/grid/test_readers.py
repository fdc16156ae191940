import base64
import json
import zlib
from itertools import count, islice
from pathlib import Path
from random import Random

import pytest

from tests.support import cli
from whydoku.api.loading import load, read, records
from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers import read_records
from whydoku.grid.formats.writers import WRITERS, write_line, write_sukaku
from whydoku.grid.rules import SYMBOLS, usual_box

INPUTS = Path(__file__).parent / "inputs"
SAMPLES = sorted(INPUTS.glob("*/*"))
EXPECTED = json.loads((INPUTS / "expected.json").read_text())
LINE, OTHER, _ = EXPECTED["collection"]
ZEROS = LINE.replace(".", "0")
SOLUTION = "293158764156479283487362195632581479514937826978246351825613947349725618761894532"
ROWS = [LINE[top : top + 9] for top in range(0, 81, 9)]
NESTED = [[int(digit) for digit in row.replace(".", "0")] for row in ROWS]


def rows(shape, source=ROWS):
    return "\n".join(shape(number, row) for number, row in enumerate(source, 1))


def sheet(delimiter):
    return rows(lambda _, row: delimiter.join(row).replace(".", ""))


def coach(table):
    data = table if isinstance(table, bytes) else json.dumps(table).encode()
    return "SCv7_32_" + base64.b32hexencode(zlib.compress(data)).decode().rstrip("=").lower()


def outcomes(text):
    return [r.content.key if isinstance(r.content, InputError) else write_line(r.content) for r in records(text)]


def sample(name):
    return (INPUTS / name).read_text()


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_samples(path):
    kind = path.parent.name
    result = cli("show", path, "--as", "sukaku" if kind == "position" else "line")
    assert (result.stdout.split(), result.exit_code) == (EXPECTED[kind], 0)


SAME = {
    "bands": rows(lambda n, row: f"{row[:3]} {row[3:6]} {row[6:]}" + "\n" * (n % 3 == 0)),
    "double spaced": rows(lambda _, row: row + "\n"),
    "numbered": rows(lambda n, row: f"{n}: {row}"),
    "numbered both ways": "  1 2 3 4 5 6 7 8 9\n" + rows(lambda n, row: f"{n} {' '.join(row)}"),
    "row names": rows(lambda n, row: f"Row {n}: {' '.join(row)}"),
    "heading apart": "1 2 3 4 5 6 7 8 9\n\n" + rows(lambda _, row: " ".join(row) + "\n"),
    "year above": "2026\n" + "\n".join(ROWS),
    "date above": "3.08.2026\n" + "\n".join(ROWS) + "\n2026-08-03",
    "capitals above": "NYT 2026-08-03\n" + "\n".join(ROWS),
    "title with a comma": f"Sudoku, hard\nStuck, please help\n7,{LINE}",
    "chinese date above": "第3题 2026年8月3日\n" + "\n".join(ROWS),
    "rating below": "\n".join(ROWS) + "\n4.2/1.2/1.2",
    "bangs": rows(lambda n, row: f"{row[:3]}!{row[3:6]}!{row[6:]}" + "\n---!---!---" * (n in (3, 6))),
    "dotted borders": sample("puzzle/forum-post.txt").replace("+-------+-------+-------+", "." * 25),
    "sheet with bars": sheet("|"),
    "count above": "1\n" + rows(lambda _, row: " ".join(row.replace(".", "0"))),
    "quoted": rows(lambda _, row: f"> {row}"),
    "remarks": rows(lambda _, row: f"|{row[:3]}|{row[3:6]}|{row[6:]}|  <- look here"),
    "dashes ruled": rows(
        lambda n, row: f"{row[:3]}|{row[3:6]}|{row[6:]}".replace(".", "-") + "\n-----------" * (n in (3, 6))
    ),
    "short rule": rows(lambda n, row: row + "\n---------" * (n in (3, 6))),
    "tight spaces": rows(lambda _, row: f"|{row[:3]}|{row[3:6]}|{row[6:]}|".replace(".", " ")),
    "box drawing": rows(lambda _, row: f"║ {' │ '.join(row)} ║\n╟───┼───╢".replace(".", " ")),
    "markdown": "|"
    + "   |" * 9
    + "\n|"
    + "---|" * 9
    + "\n"
    + rows(lambda _, row: f"| {' | '.join(row)} |".replace(".", " ")),
    "sheet with title": "My puzzle,,,,,,,,\n,,,,,,,,\n" + sheet(","),
    "sheet with heading": "A,B,C,D,E,F,G,H,I\n" + sheet(","),
    "sheet with index": ",0,1,2,3,4,5,6,7,8\n" + rows(lambda n, row: f"{n - 1},{','.join(row.replace('.', '0'))}"),
    "floats": rows(lambda _, row: ",".join("NaN" if cell == "." else f"{cell}.0" for cell in row)),
    "quoted sheet": rows(lambda _, row: ",".join(f'"{cell.strip(".")}"' for cell in row)),
    "python": "board = [\n" + rows(lambda _, row: f"    {list(row)},") + "\n]",
    "java": "int[][] board = {\n" + rows(lambda _, row: "{" + ", ".join(row.replace(".", "0")) + "},") + "\n};",
    "numpy": "[" + rows(lambda _, row: f" [{' '.join(row.replace('.', '0'))}]") + "]",
    "list rows": rows(lambda n, _: f"{NESTED[n - 1]},"),
    "pretty json": json.dumps({"puzzle": NESTED, "solution": SOLUTION}, indent=2),
    "json rows": json.dumps(ROWS),
    "flat json": json.dumps([digit or None for row in NESTED for digit in row]),
    "commas": ",".join(ZEROS),
    "spaces": " ".join(LINE),
    "groups": " ".join(ROWS),
    "slashes": "/".join(ROWS),
    "wrapped": f"{LINE[:27]}\n{LINE[27:54]}\n{LINE[54:]}",
    "with solution": f"{ZEROS},{SOLUTION}",
    "solution first": f"solution;quizzes\n{SOLUTION};{ZEROS}",
    "field over lines": 'id,puzzle\n1,"' + "\n".join(ROWS) + '"',
    "sdk sections": "[Puzzle]\n" + "\n".join(ROWS) + "\n[Solution]\n" + SOLUTION,
    "x": LINE.replace(".", "x"),
    "link beside": f"See https://example.org/t/412 for this one: {LINE}",
    "link above": f"https://example.org/t/412\n{LINE}",
    "xml in one line": f'<opensudoku><name>A</name><game data="{ZEROS}"/></opensudoku>',
    "toml": f'# saved\nsize = 9\ngivens = "{LINE}"',
    "setting above": f"level = 3\n{LINE}",
    "hash beside": f"{'c54c624f3710' * 3} {LINE}",
    "tight heading": "123456789\n" + "\n".join(ROWS),
    "chessboard": rows(lambda n, row: f"{10 - n} | {' '.join(row)}") + "\n    a b c d e f g h i",
    "labels on the right": rows(lambda n, row: f"|{row[:3]}|{row[3:6]}|{row[6:]}| {n}"),
    "chinese row names": rows(lambda n, row: f"第{'一二三四五六七八九'[n - 1]}行：{row}"),
    "bullets": rows(lambda _, row: f"- {row}"),
    "backticks": rows(lambda _, row: f"`{row}`"),
    "escaped blanks": "\n".join(ROWS).replace(".", "\\_"),
    "slashed boxes": rows(lambda _, row: f"{row[:3]} / {row[3:6]} / {row[6:]}"),
    "bracketed cells": rows(lambda _, row: "".join(f"[{cell}]" for cell in row.replace(".", " "))),
    "letter o": "\n".join(ROWS).replace(".", "o"),
    "hashes": rows(lambda _, row: " ".join(row.replace(".", "#"))),
    "minus one": rows(lambda _, row: " ".join(row).replace(".", "-1")),
    "keycaps": rows(lambda _, row: "".join("⬜" if cell == "." else f"{cell}\ufe0f\u20e3" for cell in row)),
    "inner bars": rows(lambda _, row: f"{row[:3]}|{row[3:6]}|{row[6:]}".replace(".", " ")),
    "labelled markdown": "| |1|2|3|4|5|6|7|8|9|\n"
    + rows(lambda n, row: f"| **{n}** | {' | '.join(row)} |".replace(".", " ")),
    "sheet with spacers": rows(
        lambda n, row: ",".join(f"{row[:3]}.{row[3:6]}.{row[6:]}").replace(".", "") + "\n,,,,,,,,,," * (n in (3, 6))
    ),
    "call": "np.array([" + ",\n".join(map(str, NESTED)) + "])",
    "tuples": "grid = (" + ",\n".join(str(tuple(row)) for row in NESTED) + ")",
    "matlab": "A = [" + ";\n".join(" ".join(map(str, row)) for row in NESTED) + "];",
    "exercise": f"Input: board = {json.dumps([list(row) for row in ROWS])}",
    "json from a site": json.dumps({"today": {"id": 7, "value": NESTED, "solution": SOLUTION}}),
    "solution below": "Puzzle:\n" + "\n".join(ROWS) + f"\n\nSolution:\n{SOLUTION}",
    "wrapped at 80": f"{LINE[:80]}\n{LINE[80:]}",
    "wrapped at 40": f"{LINE[:40]}\n{LINE[40:80]}\n{LINE[80:]}",
    "in a sentence": f"I am stuck on {ZEROS}. Any hints?",
    "in a chinese sentence": f"题目{ZEROS}求解",
    "bold": f"**{ZEROS}**",
    "titled groups": "Puzzle 12: " + " ".join(ROWS),
    "solo": "3x3:c1d4_1c7_9a8b8f5c5a1_4b5a4e6h1e3_9d9_7_2a6b7d4a3a",
    "toml from a web page": f"size\xa0= 9\ngivens = “{LINE}”",
    "rule above": f"{'-' * 81}\n{LINE}",
}


@pytest.mark.parametrize("name", SAME)
def test_other_spellings(name):
    assert outcomes(SAME[name]) == [LINE]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings(encoding, end):
    text = "每日数独 第 12 期\n" + "\n".join(ROWS).replace("1", "１")
    assert cli("show", "--as", "line", input=text.replace("\n", end).encode(encoding)).stdout == LINE + "\n"


FAULTS = [
    (rows(lambda n, row: row[: 9 - (n == 4)]), "line 4: Row 4 has 8 cells"),
    (rows(lambda n, row: " ".join(row + "." * (n == 9))), "Row 9 has 10 cells"),
    (rows(lambda _, row: row[:8]), "Row 1 has 8 cells"),
    (sample("position/pencil-grid.txt").replace("2368  237 ", "2368      "), "Row 4 has 8 cells"),
    (sheet(",").replace(",,,5,,1,4,,", ",,,5,,1,4,"), "Row 4 has 8 cells"),
    (json.dumps([*NESTED[:3], NESTED[3][1:], *NESTED[4:]]), "Row 4 has 8 cells"),
    ("\n".join(ROWS[:8]), "8 rows"),
    ("\n".join(ROWS[:6]), "6 rows"),
    ("\n".join([*ROWS, ROWS[0]]), "10 rows"),
    ("\n".join([*ROWS[:8], "---------"]), "8 rows"),
    (sample("puzzle/labelled.txt").replace("I | 7 . . | . . 4 | . 3 . |", ""), "8 rows"),
    ("\n".join(ROWS).replace("7", "O", 1), '"O" in r2c5'),
    ("1 2 3 4 5 6 7 8 9\n" + rows(lambda _, row: f"| {' '.join(row)} |", ROWS[:8]), "has 8 rows"),
    ("1 2 3 4 5 6 7 8 9\n" + rows(lambda _, row: " ".join(row), ROWS[:8]), "line 1: This looks like a heading"),
    ("\n".join([*ROWS[:8], "123456789"]), "line 9: This looks like a heading"),
    ("\n".join(ROWS).replace(".", " ", 1), "Row 1 has 8 cells"),
    (sheet("\t").replace("1", "#DIV/0!", 1), '"#DIV/0!" in r1c4'),
    (f"I am stuck on {ZEROS[1:]}. Any hints?", "80 cells"),
    ("3x3x:c1d4_1c7_9a8b8f5", "Sudoku X"),
    (f'givens = "{LINE}"', "size = 9"),
    (LINE[:80], "80 cells"),
    (LINE + ".", "82 cells"),
    (LINE[:36], "36 cells"),
    (LINE.replace("7", "Z", 1), '"Z" in r2c5'),
    (EXPECTED["position"][0][:-1], "728 cells"),
    (EXPECTED["position"][0].replace("2", "5", 1), "Character 2"),
    (f":0000:x:{LINE}:43::", '"43"'),
    ("id,puzzle\n1,1.00004E+77", "spreadsheet"),
    (sample("puzzle/simple.ss") + "I995", "I995"),
    (sample("position/sudokuwiki-link.txt").replace("S9B", "X9B"), "Sudoku X"),
    (sample("position/sudokuwiki-link.txt")[:-9], "154 characters"),
    (f"https://www.sudokuwiki.org/killersudoku.htm?bd={ZEROS}", "killer"),
    ("https://sudokupad.app/abc123", "--fetch"),
    ("https://sudoku.coach/en/s/4Xy2", "Paste"),
    (coach({"givenDigits": ZEROS, "givenConstraints": [{"type": "thermo"}]}), "thermo"),
    (coach({"givenDigits": ZEROS})[:-8], "damaged"),
    (coach(b" " * 2_000_000), "unpacks"),
    (json.dumps({"puzzle": LINE, "cages": [1]}), "cages"),
    (f"{LINE} {''.join(digit * 9 for digit in '123456789')}", "Jigsaw"),
    (f'diagonal = true\nsize = 9\ngivens = "{LINE}"', "diagonal"),
    ('size = 9\ngivens = "', "TOML"),
    ('{"puzzle": ', "JSON"),
    ("1" * 30_000, "limit"),
    ("puzzels/today.txt", "no file"),
    ("esay", "Did you mean easy?"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_faults_are_named(text, message):
    with pytest.raises(InputError) as raised:
        load(text)
    assert message in raised.value.message()
    assert raised.value.message("zh") != raised.value.message()


def test_a_picture_is_refused_by_kind():
    assert "PNG" in cli("show", input=b"\x89PNG\r\n\x1a\n\0\0").stderr


def test_a_binary_file_is_refused():
    assert "not a text file" in cli("show", input=b"\x7fELF\2\1\1" + bytes(57)).stderr


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("row", [0, 4, 8])
def test_a_sheet_with_an_empty_row(delimiter, row):
    emptied = [*ROWS[:row], "." * 9, *ROWS[row + 1 :]]
    assert outcomes(rows(lambda _, text: delimiter.join(text).replace(".", ""), emptied)) == ["".join(emptied)]


def test_a_first_row_may_count_from_one():
    relabelled = (SOLUTION[:9] + LINE[9:]).translate(str.maketrans(SOLUTION[:9], "123456789"))
    assert outcomes("\n".join(" ".join(relabelled[top : top + 9]) for top in range(0, 81, 9))) == [relabelled]


def test_bad_records_do_not_stop_a_collection():
    grid = "\n".join(ROWS)
    assert outcomes(f"{LINE}\n{LINE[1:]}\n{OTHER}") == [LINE, "read.line-length", OTHER]
    assert outcomes(f"{grid[10:]}\n\n{grid}") == ["read.row-count", LINE]
    assert outcomes(f'{{"puzzle": "{LINE}"\n{{"puzzle": "{OTHER}"}}') == ["read.json", OTHER]
    assert [record.line for record in records(f"Title\n{LINE}\n\n{grid}")] == [2, 4]


@pytest.mark.parametrize("lines", [[LINE], ROWS, [*ROWS, ""], WRITERS["grid"](load(LINE)).split("\n")])
def test_collections_are_streamed(lines):
    endless = (line for _ in count() for line in lines)
    assert [write_line(record.content) for record in islice(read_records(endless), 3)] == [LINE] * 3


def test_a_stacked_paste_is_one_position():
    position = load(INPUTS / "position/library-line.txt")
    givens = WRITERS["grid"](position.bare())
    assert load("\n\n".join([givens, WRITERS["grid"](position), sample("position/pencil-grid.txt")])) == position
    assert len(list(read(givens + "\n\n" + givens))) == 2


def test_a_line_and_its_pencil_grid_are_one_position():
    position, marks = load(INPUTS / "position/library-line.txt"), sample("position/pencil-grid.txt")
    assert load(f"{LINE}\n\n{marks}") == load(f"{marks}\nThe givens: {LINE}") == position
    assert len(list(read(f"{LINE}\n{sample('position/library-line.txt')}"))) == 2


@pytest.mark.parametrize("between", ["", " "])
def test_a_plus_marks_an_entry(between):
    puzzle = load("+2" + between + rows(lambda _, row: between.join(row))[1:].lstrip())
    assert (puzzle.bare(), puzzle.layout.pairs(puzzle.entries)) == (load(LINE), [("r1c1", 2)])


def keypads(row):
    pads = [[digit if digit in cell else "." for digit in "123456789"] for cell in row]
    return "\n".join(" ".join("".join(pad[left : left + 3]) for pad in pads) for left in (0, 3, 6)) + "\n"


@pytest.mark.parametrize(
    "shape",
    [
        lambda row: " ".join(cell if len(cell) == 1 else "{" + ",".join(cell) + "}" for cell in row),
        lambda row: "".join(cell if len(cell) == 1 else f"[{cell}]" for cell in row),
        lambda row: "\t".join(map(" ".join, row)),
        lambda row: ",".join(f'"{",".join(cell)}"' for cell in row),
        keypads,
    ],
)
def test_other_spellings_of_marks(shape):
    [whole] = EXPECTED["position"]
    cells = [whole[at : at + 9].replace(".", "") for at in range(0, 729, 9)]
    marks = [cells[top : top + 9] for top in range(0, 81, 9)]
    assert write_sukaku(load("\n".join(map(shape, marks)))) == whole
    assert write_sukaku(load(json.dumps([[list(map(int, cell)) for cell in row] for row in marks]))) == whole


@pytest.mark.parametrize("name", ["marks.sdx", "moves.ss", "sudoku-coach.txt", "sudokuwiki-link.txt"])
def test_entries_are_kept_apart_from_givens(name):
    assert load(INPUTS / "position" / name) == load(INPUTS / "position/library-line.txt")


@pytest.mark.parametrize(("length", "between"), [(81, "\n"), (9, " ")])
def test_a_sukaku_in_pieces(length, between):
    [whole] = EXPECTED["position"]
    assert write_sukaku(load(between.join(whole[at : at + length] for at in range(0, 729, length)))) == whole


def test_a_cell_with_no_marks_is_not_marked_yet():
    masks = ["0"] * 81
    masks[0] = str(1 << 2 | 1 << 3)
    puzzle = load(coach({"givenDigits": ZEROS, "userCellCandidates": "-".join(masks)}))
    assert puzzle.layout.pairs(puzzle.removed) == [("r1c1", 6), ("r1c1", 9)]


@pytest.mark.parametrize("width", [200, 80, 44])
def test_our_own_board_pastes_back(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    drawn = cli("show", INPUTS / "position/library-line.txt").stdout
    assert write_sukaku(load(drawn)) == EXPECTED["position"][0]
    assert outcomes(cli("show", LINE).stdout) == [LINE]


@pytest.mark.parametrize(
    "rule",
    ['variant = "diagonal"', 'clues = ["r1c1 < r1c2"]', 'cages = [{ cells = "r1c1 r1c2", op = "+", target = 3 }]'],
)
def test_a_board_with_more_rules_is_not_read_without_them(rule):
    assert outcomes(cli("show", f"size = 4\n{rule}").stdout) == ["read.drawn-rules"]


@pytest.mark.parametrize("size", [4, 6, 12, 16, 25])
def test_sizes_and_alphabets(size):
    (height, width), random = usual_box(size), Random(size)
    values = [(r % height * width + r // height + c) % size + 1 for r in range(size) for c in range(size)]
    values = [value * (random.random() < 0.6) for value in values]
    wanted = "".join(("." + SYMBOLS)[value] for value in values)
    alphabets = [("." + SYMBOLS, ""), ("0" + SYMBOLS, " "), (["0", *map(str, range(1, 26))], " ")]
    if size > 9:
        alphabets += [(".ABCDEFGHIJKLMNOPQRSTUVWXY", ""), ("." + SYMBOLS[: size - 1] + "0", " ")]
        alphabets.append(("-" + SYMBOLS[: size - 1] + "0", ""))
    for alphabet, space in alphabets:
        cells = [alphabet[value] for value in values]
        grid = "\n".join(space.join(cells[top : top + size]) for top in range(0, size * size, size))
        assert outcomes(grid) == outcomes(space.join(cells)) == [wanted]
        assert outcomes(f'size = {size}\ngivens = """\n{grid}"""') == [wanted]


def test_damaged_text_is_read_or_refused():
    random = Random(6)
    texts = [path.read_text(errors="replace") for path in SAMPLES] + list(SAME.values())
    texts.append(cli("show", INPUTS / "position/marks.sdx").stdout)
    seen = set()
    for _ in range(2500):
        text = random.choice(texts)
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(text) + 1)
            extra = random.choice([*'0159.-+|,;:\t\n"[]{}=#ux!²数\0', "", "", text[:at][-30:], random.choice(texts)])
            text = text[:at] + extra + text[at + random.choice([0, 1, 1, 5, 40, 1000]) :]
        for record in read_records(text.split("\n")):
            content = record.content
            assert content.message("zh") if isinstance(content, InputError) else content.start().layout.cell_count
            seen.add(getattr(content, "key", "puzzle"))
    assert len(seen) > 12
