"""What works without the extra `pictures`."""

import subprocess
import sys

import pytest

from tests.support import ROOT, cli, puzzle
from whydoku import InputError, read_picture, show
from whydoku.explain.reading import cautions
from whydoku.grid.formats.pictures.reading import Cell, Reading
from whydoku.solving.survey import survey

BLANK = Reading((Cell(),) * 81)


def reading_of(seed):
    return Reading(tuple(Cell(int(digit)) for digit in show(puzzle(seed), "line").replace(".", "0")))


@pytest.mark.parametrize("head", [b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff\xe0", b"RIFF\0\n\0\0WEBP"])
def test_without_the_extra_the_message_gives_the_command(head, monkeypatch):
    monkeypatch.delitem(sys.modules, "whydoku.grid.formats.pictures.decoding", raising=False)
    monkeypatch.setitem(sys.modules, "PIL", None)
    result = cli("hint", input=head + bytes(50))
    assert result.exit_code == 2 and 'pip install ".[pictures]"' in result.stderr


def test_a_phones_own_format_is_named():
    assert "HEIC" in cli("hint", input=b"\0\0\0\x18ftypheic" + bytes(50)).stderr


def test_text_loads_no_library_for_pictures():
    program = "import sys, whydoku.cli.running; whydoku.hint('hard'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True).stdout.split()
    assert "whydoku.api.hint" in loaded and not {"cv2", "numpy", "PIL"} & set(loaded)


def test_text_is_no_picture():
    assert "--fix" in cli("hint", "hard", "--fix", "r1c1=5").stderr
    with pytest.raises(InputError, match="not a PNG"):
        read_picture(b"." * 81)


def test_corrections_are_spelt_as_cells_are():
    spelt = {"r1c1": "5", "r1c2": "+6", "r2c1": "239", "r9c9": "{2}", "r5c5": "."}
    fixed = BLANK.fixed("r5c5=1").fixed(f"{name}={text}" for name, text in spelt.items())
    assert fixed.cells == BLANK.cells | spelt
    assert fixed.digits == "56" + "." * 79
    position, layout = fixed.puzzle, fixed.puzzle.layout
    assert (layout.pairs(position.givens), layout.pairs(position.entries)) == ([("r1c1", 5)], [("r1c2", 6)])
    assert layout.pairs(position.start().open_in(80)) == [("r9c9", 2)]


def test_a_corrected_cell_is_no_longer_doubtful():
    assert Reading((Cell(3, doubtful=True),) * 2 + (Cell(),) * 79).fixed("R1C1=3").doubtful == ["r1c2"]


@pytest.mark.parametrize("fix", ["r1c1", "r0c1=5", "r1c10=5", "r1c1=+12", "r1c1=x", "5"])
def test_a_bad_correction_is_refused(fix):
    with pytest.raises(InputError, match="not a correction"):
        BLANK.fixed(fix)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_cause_for_doubt_has_its_own_caution(lang):
    sound = reading_of(1)
    given = next(name for name, text in sound.cells.items() if text != ".")
    start, layout = sound.puzzle.start(), sound.puzzle.layout
    empty, false_digit = layout.pairs(start.open & ~survey(sound.puzzle).solutions[0])[0]
    readings = [
        sound.fixed(f"{given}=."),  # the puzzle is minimal
        sound.fixed("r1c1=5 r1c2=5"),
        sound.fixed(f"{empty}={{{false_digit}}}"),
        Reading((sound._cells[0]._replace(doubtful=True), *sound._cells[1:])),
        *(Reading(sound._cells, (kind,)) for kind in ("cages", "lines", "regions", "grids")),
    ]
    assert cautions(sound, sound.puzzle, lang) == []
    told = [caution for each in readings for caution in cautions(each, each.puzzle, lang)]
    assert len(set(told)) == len(told) == len(readings)
