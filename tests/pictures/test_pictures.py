"""Every picture here is rendered from a seed, in fonts that the network was not trained on."""

import io
import struct
import warnings
import zlib
from dataclasses import replace
from functools import cache
from random import Random

import pytest

pytest.importorskip("cv2")
pytest.importorskip("PIL")

import cv2
import numpy as np
from PIL import Image

import whydoku
from tests.support import cli, json_lines, puzzle, run_process
from tools.pictures import scenes
from tools.pictures.boards import Position, draw, random_position
from tools.pictures.glyphs import BUILT_IN, HELD_OUT, TRAINING, families
from tools.pictures.themes import Ink, Theme
from whydoku.grid.formats.pictures import decoding
from whydoku.grid.formats.pictures.recognition import recognised

cv2.setNumThreads(1)

WHITE, BLACK, GREY, BLUE = (255, 255, 255), (20, 20, 20), (110, 110, 110), (30, 90, 220)
PLAIN = Theme(
    *(WHITE, WHITE, (190, 190, 190), BLACK, 0.02, 0.05, "lines"),
    *(Ink(BUILT_IN, BLACK, 0.55), Ink(BUILT_IN, BLUE, 0.55), Ink(BUILT_IN, GREY, 0.21), "phone", None, []),
)
DARK = replace(PLAIN, paper=BLACK, page=BLACK, thin=GREY, thick=WHITE, given=Ink(BUILT_IN, WHITE, 0.55))
DARK = replace(DARK, entry=Ink(BUILT_IN, (120, 170, 255), 0.55), mark=Ink(BUILT_IN, (180, 180, 180), 0.21))


@cache
def game(slip=False):
    """A puzzle with five entries, and all the marks of ten cells. With `slip`, the first entry is wrong."""
    start = puzzle(3)
    digits = [int(digit) for digit in whydoku.show(start, "line").replace(".", "0")]
    solution, empty = whydoku.solve(start).solution, [cell for cell in range(81) if not digits[cell]]
    possible = [[digit for _, digit in start.layout.pairs(start.start().open_in(cell))] for cell in range(81)]
    entries = [cell for cell in empty if len(possible[cell]) > 1][:5]
    for cell in entries:
        digits[cell] = int(solution[cell])
    if slip:
        digits[entries[0]] = next(digit for digit in possible[entries[0]] if digit != digits[entries[0]])
    return Position(digits, set(entries), [possible[cell] if cell in empty[-10:] else [] for cell in range(81)])


def drawn(position=None, theme=PLAIN, side=60, rules=""):
    return draw(position or game(), theme, side, Random(1), rules).pixels


def encoded(picture, format="PNG", **options):
    file = io.BytesIO()
    (picture if isinstance(picture, Image.Image) else Image.fromarray(picture)).save(file, format, **options)
    return file.getvalue()


def line(position):
    return "".join(str(digit or ".") for digit in position.digits)


def as_position(reading):
    cells = reading._cells
    entries = {at for at, cell in enumerate(cells) if cell.entry}
    return Position([cell.digit for cell in cells], entries, [list(cell.marks) for cell in cells])


def refusal(picture):
    with pytest.raises(whydoku.InputError) as raised:
        whydoku.read_picture(picture if isinstance(picture, bytes) else encoded(picture))
    assert raised.value.message("zh") != raised.value.message()
    return raised.value.key.removeprefix("pictures.")


def test_no_font_of_the_tests_was_trained_on():
    assert not set(HELD_OUT.split()) & set(TRAINING.split())


@pytest.mark.parametrize("scene", [scenes.screenshot, scenes.photo])
def test_cells_are_read_in_many_themes(scene):
    pairs = []
    for seed in range(4):
        board = scene(seed, families(HELD_OUT))
        truth = zip(board.position.digits, map(tuple, board.position.marks), strict=True)
        pairs += zip(recognised(board.pixels)._cells, truth, strict=True)
    wrong = [cell for cell, truth in pairs if (cell.digit, cell.marks) != truth]
    assert len(wrong) <= 0.01 * len(pairs)
    assert sum(not cell.doubtful for cell in wrong) <= 0.003 * len(pairs)
    assert sum(cell.doubtful for cell, _ in pairs) <= 0.05 * len(pairs)


@pytest.mark.parametrize(
    "theme",
    [
        DARK,
        *(replace(PLAIN, mark_layout=layout) for layout in ("phone", "keypad", "packed", "corners")),
        *(replace(PLAIN, rulings=rulings) for rulings in ("open", "dashes")),
        replace(PLAIN, rulings="tiles", page=(200, 210, 230), thin_width=0.06, thick_width=0.16),
        replace(PLAIN, highlights=[(225, 235, 245), (195, 215, 235), (250, 220, 130)]),
        replace(PLAIN, entry=PLAIN.given, given_shade=(225, 225, 225)),
        replace(PLAIN, entry=Ink(BUILT_IN, GREY, 0.55)),
    ],
)
def test_a_position_is_read_whole(theme):
    reading = recognised(drawn(theme=theme))
    assert as_position(reading) == game()
    assert reading.unread == ()


def test_handwriting_is_right_or_doubtful():
    reading, truth = recognised(drawn(theme=replace(PLAIN, entry=Ink(None, BLACK, 0.6)))), game()
    wrong = [cell for cell, digit in zip(reading._cells, truth.digits, strict=True) if cell.digit != digit]
    assert len(wrong) <= 1 and all(cell.doubtful for cell in wrong)
    assert as_position(reading).entries == truth.entries


@pytest.mark.parametrize("side", [60, 80])
def test_marks_crowded_into_a_line_are_right_or_doubtful(side):
    cells = recognised(drawn(theme=replace(PLAIN, mark_layout="centred"), side=side))._cells
    wrong = [cell for cell, marks in zip(cells, game().marks, strict=True) if list(cell.marks) != marks]
    assert len(wrong) <= 1 and all(cell.doubtful for cell in wrong)


def test_bold_givens_are_told_from_light_entries():
    files = {file.rpartition("/")[2]: file for family in families(HELD_OUT) for file in family}
    if "ClearSans-Bold.ttf" not in files:
        pytest.skip("needs Debian's fonts-clear-sans")
    given, entry = (Ink(files[f"ClearSans-{weight}.ttf"], BLACK, 0.55) for weight in ("Bold", "Regular"))
    assert as_position(recognised(drawn(theme=replace(PLAIN, given=given, entry=entry)))) == game()


def test_digits_that_look_alike_are_all_givens():
    assert as_position(recognised(drawn(theme=replace(PLAIN, entry=PLAIN.given)))) == replace(game(), entries=set())


@pytest.mark.parametrize(("large", "small"), [(0.25, 0.16), (0.6, 0.25)])
def test_a_lone_digit_is_a_mark_if_it_is_smaller_than_the_others(large, small):
    position = replace(game(), entries=set(), marks=[marks[:1] for marks in game().marks])
    theme = replace(PLAIN, given=Ink(BUILT_IN, BLACK, large), mark=Ink(BUILT_IN, BLACK, small), mark_layout="centred")
    assert as_position(recognised(drawn(position, theme, 80))) == position


def test_digits_that_break_every_rule_are_read_as_they_stand():
    position = random_position(Random(5), 0)
    assert recognised(drawn(position)).digits == line(position)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_picture_is_read_upright(turns):
    assert as_position(recognised(np.rot90(drawn(), turns).copy())) == game()


def test_a_curled_page_is_read():
    flat = np.pad(drawn(), ((40, 40), (40, 40), (0, 0)), constant_values=255)
    x, y = np.meshgrid(*[np.arange(len(flat), dtype=np.float32)] * 2)
    bow = np.sin(np.pi * x / len(flat)).astype(np.float32)
    assert recognised(cv2.remap(flat, x + 20 * bow, y - 25 * bow, cv2.INTER_LINEAR)).digits == line(game())


def test_a_small_grid_is_found_on_a_large_screen():
    screen = np.full((2160, 3840, 3), 235, np.uint8)
    board = drawn(side=50)
    screen[900 : 900 + len(board), 2500 : 2500 + len(board)] = board
    assert as_position(recognised(screen)) == game()


def test_of_two_grids_the_larger_is_read():
    large, small = drawn(), drawn(random_position(Random(5), 0), side=30)
    reading = recognised(np.hstack([np.pad(small, ((0, len(large) - len(small)), (0, 0), (0, 0)), "edge"), large]))
    assert (reading.digits, reading.unread) == (line(game()), ("grids",))


@pytest.mark.parametrize("rules", ["cages", "lines", "regions"])
def test_other_rules_are_reported_as_unread(rules):
    reading = recognised(drawn(rules=rules))
    assert (reading.digits, reading.unread) == (line(game()), (rules,))


def test_shaded_diagonals_are_reported_too():
    board = draw(game(), PLAIN, 60, Random(1))
    for row, column in np.argwhere(np.eye(9) + np.eye(9)[::-1]):
        (left, top), (right, bottom) = board.nodes[[row, row + 1], [column, column + 1]].astype(int)
        board.pixels[top:bottom, left:right] = board.pixels[top:bottom, left:right] * 0.88
    assert recognised(board.pixels).unread == ("lines",)


def test_a_smudged_digit_is_doubtful():
    board = draw(game(), PLAIN, 60, Random(1))
    cell = next(cell for cell in range(81) if game().digits[cell] and cell not in game().entries)
    x, y = board.nodes[divmod(cell, 9)].astype(int) + 6
    board.pixels[y : y + 50, x : x + 50] = cv2.GaussianBlur(board.pixels[y : y + 50, x : x + 50], (0, 0), 7)
    assert recognised(board.pixels).doubtful == [f"r{cell // 9 + 1}c{cell % 9 + 1}"]


def sideways_jpeg():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(np.rot90(drawn()), "JPEG", exif=exif)


def ink_on_nothing(colour):
    cover = 255 - drawn()[..., 0]
    return encoded(np.dstack([np.full((*cover.shape, 3), colour, np.uint8), cover]))


@pytest.mark.parametrize(
    "saved",
    [
        lambda: encoded(drawn(), "WEBP"),
        lambda: encoded(Image.fromarray(drawn()).convert("CMYK"), "JPEG"),
        lambda: encoded(Image.fromarray(drawn()).convert("P")),
        lambda: encoded(drawn()[..., 0].astype(np.uint16) * 257),
        lambda: encoded(cv2.resize(drawn(), (4000, 4000)), "JPEG"),
        lambda: ink_on_nothing(0),
        lambda: ink_on_nothing(255),
        sideways_jpeg,
    ],
    ids=["webp", "cmyk", "palette", "16-bit", "large", "dark-on-clear", "light-on-clear", "exif"],
)
def test_however_it_was_saved(saved):
    assert whydoku.read_picture(saved()).digits == line(game())


def ruled(size):
    sheet = np.full((40 * size + 41,) * 2, 255, np.uint8)
    sheet[20:-20:40, 20:-20] = sheet[20:-20, 20:-20:40] = 0
    return sheet


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (lambda: np.full((1, 1), 255, np.uint8), "no-grid"),
        (lambda: np.zeros((3, 5000), np.uint8), "no-grid"),
        (lambda: np.random.default_rng(0).integers(0, 256, (600, 600), np.uint8), "no-grid"),
        (lambda: ruled(6), "no-grid"),
        (lambda: ruled(16), "other-size"),
        (lambda: ruled(9), "empty"),
        (lambda: drawn()[:-90], "cut-off"),
        (lambda: cv2.resize(drawn(), None, fx=0.19, fy=0.19, interpolation=cv2.INTER_AREA), "too-small"),
        (lambda: encoded(drawn())[:2000], "damaged"),
        (lambda: encoded(drawn(), "JPEG")[:2000], "damaged"),
        (lambda: encoded(drawn(), "WEBP")[:2000], "damaged"),
    ],
)
def test_an_unreadable_picture_gets_its_cause(picture, cause):
    assert refusal(picture()) == cause


@pytest.mark.parametrize("side", [8100, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    small = encoded(drawn())
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    assert refusal(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]) == "too-large"


def test_too_many_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(decoding, "MOST_MEGABYTES", 1)
    assert refusal(encoded(drawn()) + bytes(10**6)) == "too-large"


@pytest.fixture
def slipped(tmp_path):
    """A screenshot with a wrong entry, and that entry's cell."""
    (tmp_path / "shot").write_bytes(encoded(drawn(game(slip=True))))
    cell = min(game().entries)
    return tmp_path / "shot", f"r{cell // 9 + 1}c{cell % 9 + 1}"


def test_a_wrong_entry_is_found_and_not_mended(slipped):
    file, cell = slipped
    result = cli("hint", file)
    assert result.exit_code == 1 and f"{cell}={game(slip=True).digits[min(game().entries)]} is wrong" in result.stdout
    assert "Read from the picture" in result.stderr and "misreading is possible" in " ".join(result.stderr.split())
    assert "识别有误" in cli("hint", file, "--lang", "zh").stderr.replace("\n", "")


def test_json_says_what_was_read(slipped):
    (result,) = json_lines(cli("hint", slipped[0], "--json").stdout)
    read = result["picture"]
    assert (result["status"], read["digits"], read["doubtful"]) == ("mistake", line(game(slip=True)), [])
    assert read["cells"][slipped[1]].startswith("+") and "misreading" in read["warnings"][0]


def test_a_cell_is_corrected_on_the_command_line(slipped):
    file, cell = slipped
    fix = ("--fix", f"{cell}=+{game().digits[min(game().entries)]}")
    saved = cli("solve", file, *fix, "--json").stdout
    assert (json_lines(saved)[0]["status"], json_lines(saved)[0]["picture"]["warnings"]) == ("solved", [])
    assert cli("verify", input=saved).exit_code == 0
    assert cli("show", "--as", "line", input=saved).stdout == line(game()) + "\n"
    assert cli("tutorial", "--from", file, *fix).exit_code == 0


def test_standard_input_gives_clean_standard_output(slipped):
    with open(slipped[0], "rb") as picture:
        code, out, err = run_process("show", "--as", "line", stdin=picture)
    assert (code, out) == (0, line(game(slip=True)) + "\n") and "Read from the picture" in err


def test_a_variant_keeps_the_report():
    (result,) = json_lines(cli("show", "--variant", "diagonal", "--json", input=encoded(drawn())).stdout)
    assert "no solution" in result["picture"]["warnings"][0]


def test_a_picture_of_the_givens_is_checked_too(slipped):
    assert "misreading" in cli("hint", line(game(slip=True)), "--givens", slipped[0]).stderr


def test_the_library_warns_only_when_there_is_cause(slipped, tmp_path):
    with pytest.warns(whydoku.PictureWarning, match="misreading") as caught:
        assert whydoku.hint(slipped[0]).status == "mistake"
    assert caught[0].message.reading == whydoku.read_picture(slipped[0])
    (tmp_path / "sound.png").write_bytes(encoded(drawn()))
    with warnings.catch_warnings(action="error"):
        assert whydoku.hint(tmp_path / "sound.png").status == "hint"
