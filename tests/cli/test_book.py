import re
import sys
from collections import Counter

import pytest

import whydoku
from tests.support import cli, json_lines
from whydoku.api.book import book
from whydoku.explain.markup import plain
from whydoku.explain.tutorials.workbook import staged_hints
from whydoku.solving.paths.path import find_path
from whydoku.solving.survey import survey
from whydoku.techniques.registry import select


def lines_of(*names):
    return "\n".join(whydoku.show(name, format="line").strip() for name in names)


def test_new_puzzles_come_in_four_levels_and_in_order_of_effort():
    made = book(count=8, seed=1, lang="zh")
    ratings = [whydoku.rate(puzzle) for puzzle in made.puzzles]
    assert [rating.band for rating in ratings] == [b for b in ("easy", "medium", "hard", "expert") for _ in "12"]
    assert [rating.effort for rating in ratings] == made.efforts == sorted(made.efforts)
    assert made.text.count("<svg") == 16 and "第三条提示" in made.text
    assert book(count=2, seed=1, levels="easy").text == book(count=2, seed=1, levels=["easy"], jobs=2).text


@pytest.mark.parametrize("kind", ["killer", "jigsaw", "thermo,kropki"])
def test_variants_are_made_to_level_and_their_rule_is_stated_once(kind):
    made = book(kind=kind, size=6, levels="medium", count=2, seed=1)
    assert Counter(whydoku.rate(puzzle).band for puzzle in made.puzzles) == {"medium": 2}
    assert all(puzzle.layout.rules.stated for puzzle in made.puzzles)
    assert made.text.count('<p class="note">') == 1 or "," in kind


def test_a_collection_is_sorted_and_a_broken_puzzle_is_named(tmp_path):
    source = lines_of("expert", "easy") + "\n1" + "." * 80 + "\n" + lines_of("hard")
    result = cli("book", "-", "--out", tmp_path / "a.html", "--paper", "letter", "--json", "--jobs", 1, input=source)
    [record] = json_lines(result.stdout)
    assert (result.exit_code, record["count"], record["files"]) == (1, 3, [str(tmp_path / "a.html")])
    assert "Puzzle 3 was left out" in result.stderr and "more than one" in record["left_out"][0]
    text = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert re.findall(r">\d\. (\w+), about", text) == ["easy", "hard", "expert"] and "size: letter" in text
    assert len(book(source, levels="hard").puzzles) == len(book(list(whydoku.read(source)), count=1).puzzles) == 1


@pytest.mark.parametrize("name", ["easy", "hard", "killer", "zebra"])
def test_only_the_last_hint_gives_the_step_away(name):
    [puzzle] = whydoku.read(name)
    where, what, step = map(plain, staged_hints(find_path(puzzle, survey(puzzle), select()).steps, "en"))
    hardest = whydoku.rate(name).hardest
    told = next(each for each in whydoku.solve(name).steps if each.technique == hardest)
    title = told.text.partition(".")[0]
    assert title not in where and title in what and step.startswith(title)
    assert not re.search(r"r\dc\d (is|are) (not )?\d", where + what)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--out a.md", "does not write .md"),
        ("--out a.html --per-page 5", "must be one of"),
        ("--out a.html --levels tough", "no level called"),
        ("--out a.html --kind chess", "chess"),
        ("easy --out a.html --seed 1", "for new puzzles"),
        ("easy --out a.html --levels master", "None of the puzzles"),
        ("--out a.html --size 4 --levels master --timeout 0.05 --jobs 1", "No master puzzle"),
    ],
)
def test_wrong_usage_is_explained_and_writes_nothing(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = cli("book", *arguments.split())
    assert (result.exit_code, message in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_without_the_extra_a_pdf_is_refused_and_no_folder_is_made(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "weasyprint", None)
    for command in (("book", "easy"), ("tutorial", "x-wing")):
        result = cli(*command, "--out", tmp_path / "x.pdf")
        assert (result.exit_code, "[pdf]" in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_pdf_has_full_pages_and_replaces_nothing_unasked(tmp_path, paper):
    weasyprint = pytest.importorskip("weasyprint", reason="the pdf extra is not installed")
    path = tmp_path / "a.pdf"
    path.write_text("mine")
    assert cli("book", "4x4", "--out", path).exit_code == 2 and path.read_text() == "mine"
    assert cli("book", "4x4", "--out", path, "--force", "--paper", paper).exit_code == 0
    assert path.read_bytes().startswith(b"%PDF") and list(tmp_path.iterdir()) == [path]
    # Four puzzles go under the title, and six on the next page. The hints start the third.
    text = book(list(whydoku.read("4x4")) * 10, paper=paper).text
    assert "back" in weasyprint.HTML(string=text).render().pages[2].anchors
