import json
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest

from tests.support import cli
from whydoku.api.hint import hint
from whydoku.api.steps import steps
from whydoku.api.why import why
from whydoku.grid.errors import InputError

POSITIONS = Path(__file__).parent / "positions"
ALS = POSITIONS / "oversized-als.txt"
CHAIN = "(3)r4c4=r4c8-(3=8)r9c2568-(8=49)r178c4"
LINE = "...1....41...79.8..8......5...5.14..5.4.....6........1.....39....972.6..7....4.3."
QUICK = ("--techniques", "singles,intersections,subsets,contradiction-net")
FOUR_SOLUTIONS = "895.....7..79...6...65..3.....34.6.9.....81...2.....4..7...5.....8......9..6....5"


def test_without_the_givens_the_likeliest_slip_comes_first():
    slip = POSITIONS / "slip.txt"
    assert hint(slip, givens=POSITIONS / "givens.txt").mistakes == [("r5c7", 1), ("r8c1", 1), ("r8c7", 7)]
    told = hint(slip).text
    assert "Most likely r5c7=1, r8c1=1 and r8c7=7" in told and "--givens" in told and told.count("=") < 10
    assert len(cli("hint", slip).stdout.splitlines()) <= 24
    assert "cannot all be right" in hint(slip, level=4).text


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("r1c1=2 or 3", True),
        ("r1c1 = 3 or 6", False),
        ("r1c12<>4", True),
        ("r1c12=2", True),
        ("r1c12<>2", False),
        ("r1c1<>36, r1c2=9", True),
        ("r1c1=2 and r1c2=2", False),
        ("r1c4=1; r1c1≠3、6", True),
        ("r1c4<>12", False),
    ],
)
def test_several_facts(claim, holds):
    result = cli("why", LINE, *claim.split(), "--json", *QUICK)
    saved = json.loads(result.stdout)
    assert (saved["holds"], saved["searched"], result.exit_code) == (holds, False, int(not holds))


def test_several_facts_are_each_proved():
    removed = {pair for step in why(ALS, "r4c4<>49").steps for pair in step.eliminations}
    assert {("r4c4", 4), ("r4c4", 9)} <= removed
    assert why(FOUR_SOLUTIONS, "r2c2=3, r4c3=1").status == "multiple"
    with pytest.raises(InputError, match="one of these"):
        why(LINE, "r1c1,r5c5=2")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_asking_at_a_low_level_spoils_nothing(lang):
    texts = [cli("why", LINE, "r1c1=3 or 6", "--level", level, "--lang", lang, *QUICK).stdout for level in (1, 2, 3, 4)]
    assert len(set(texts)) == 4 and "r1c1" not in texts[0] + texts[1] and "r1c1" in texts[3]
    assert texts[3] == cli("why", LINE, "r1c1=3 or 6", "--lang", lang, *QUICK).stdout


@pytest.mark.parametrize(
    ("chain", "holds", "valid", "told"),
    [
        (f"{CHAIN} => r4c4<>49", True, True, "every link holds"),
        (CHAIN, True, True, "r4c4 is not 4 or 9"),
        (f"{CHAIN} => r4c4<>38", False, False, "does not follow"),
        ("(9)r4c4=r4c8-(3=8)r9c268 => r4c4<>4", True, False, "link 1, (9)r4c4 = (9)r4c8"),
        ("(3)r4c4=r4c8-(3=8)r9c268", False, False, "link 3"),
        ("(3)r4c4=r4c8-(3=8)r9c7", False, False, "not weak"),
        ("(5)r4c4=r4c8", False, False, "no candidate 5"),
    ],
)
def test_a_chain_is_checked(chain, holds, valid, told):
    result = cli("why", ALS, chain, "--json")
    saved = json.loads(result.stdout)
    assert (saved["holds"], saved["valid"], result.exit_code) == (holds, valid, int(not valid))
    assert told in saved["reason"] and cli("why", chain, ALS, "--lang", "zh").exit_code == result.exit_code


def test_steps_lists_each_result_once_under_its_simplest_name():
    found = steps(POSITIONS / "half-way.txt", techniques="intersections,subsets,als")
    results = [(step.placements, step.eliminations) for step in found.distinct]
    assert all(results.count((step.placements, step.eliminations)) == 1 for step in found.steps)
    assert len(results) < len(found.steps) == len(found.to_json()["steps"])
    assert next(s.technique for s in found.distinct if s.eliminations == [("r7c9", 7)]) == "pointing"
    marks = [step in found.finishing for step in found.distinct]
    assert marks == sorted(marks, reverse=True) and marks[0] and not marks[-1]
    assert sum(step["finishes"] for step in found.to_json()["steps"]) == len(found.finishing)


@pytest.mark.parametrize("words", [["hint"], ["why", CHAIN], ["steps", "--technique", "als-xy-wing"], ["solve"]])
def test_out_draws_the_steps(words, tmp_path):
    for ending in ("html", "md", "svg"):
        assert cli(words[0], ALS, *words[1:], "--out", tmp_path / f"a.{ending}").exit_code == 0
    assert "<svg" in (tmp_path / "a.html").read_text(encoding="utf-8") and list(tmp_path.glob("figures/*.svg"))
    classes = {each.get("class") for each in xml.parse(tmp_path / "a.svg").iter()}
    assert "link" in classes or words[0] != "why"


def test_out_harms_no_file(tmp_path):
    (old := tmp_path / "a.svg").write_text("mine")
    assert cli("hint", LINE, "--out", old).exit_code == 2 and old.read_text() == "mine"
    assert cli("hint", LINE, "--out", old, "--force").exit_code == 0 and "<svg" in old.read_text()
    (source := tmp_path / "puzzle.md").write_text(LINE)
    assert cli("hint", source, "--out", source, "--force").exit_code == 2 and source.read_text() == LINE
    assert cli("hint", LINE, "--out", tmp_path / "a.txt").exit_code == 2
    assert cli("hint", "--out", tmp_path / "b.svg", input=f"{LINE}\n{LINE}\n").exit_code == 2


def test_scenes_and_a_drawn_position():
    for command in ("hint", "steps", "solve"):
        assert all(
            step["scene"]["beats"] for step in json.loads(cli(command, "4x4", "--json", "--scenes").stdout)["steps"]
        )
    assert xml.fromstring(cli("show", "killer", "--as", "svg").stdout).tag.endswith("svg")
