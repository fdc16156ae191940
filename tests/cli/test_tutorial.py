import re
from xml.etree import ElementTree

import pytest

import whydoku
from tests.support import ROOT, cli, json_lines, run_process
from whydoku.api.tutorial import tutorial
from whydoku.explain.figure import Figure
from whydoku.explain.markup import plain
from whydoku.explain.svg.render import svg
from whydoku.explain.tutorials.material import specimens_of
from whydoku.explain.tutorials.practice import Question
from whydoku.explain.words import words_for
from whydoku.grid.bits import members
from whydoku.solving.examples import some_steps
from whydoku.solving.survey import survey
from whydoku.techniques.registry import all_techniques, technique_by_id

HOSTILE = """
title = "<script>alert(1)</script> [a](b) {{ 7*7 }}"
clues = [{ rule = "A + B == 5", text = "<img src=x onerror=alert(1)> *and* | more" }, "A > B + 1"]
[variables]
A = "1..4"
B = "1..4"
"""


def test_text_hides_the_answers_until_asked_and_fits_the_screen():
    hidden, shown = cli("tutorial", "0300").stdout, cli("tutorial", "x-wing", "--answers").stdout
    answer = plain(specimens_of(technique_by_id("x-wing"))[1].story("en").result)
    assert answer in " ".join(shown.split()) and answer not in " ".join(hidden.split())
    assert max(map(len, shown.splitlines())) <= 80
    assert "!" not in shown


def test_html_on_standard_output_needs_nothing_else():
    page = cli("tutorial", "xy-chain", "--format", "html", "--lang", "zh").stdout
    assert page.startswith("<!DOCTYPE html>") and 'lang="zh-Hans"' in page
    assert not re.search(r"\b(src|href)=|url\(|@import|[\ufdd0-\ufdd8]", page)
    assert 'class="link"' in page and 'class="link weak"' in page


def test_markdown_on_standard_output_carries_its_figures():
    page = cli("tutorial", "x-wing", "--format", "markdown").stdout
    used = re.findall(r"^!\[.*\]\[(.*)\]$", page, re.MULTILINE)
    assert used and used == re.findall(r"^\[(.*)\]: data:image/svg\+xml;base64,", page, re.MULTILINE)


def test_nothing_is_written_if_one_file_is_in_the_way(tmp_path):
    mine = tmp_path / "figures" / "x-wing-3.svg"
    mine.parent.mkdir()
    mine.write_text("mine")
    command = ("tutorial", "x-wing", "--format", "markdown", "--out", tmp_path)
    refused = cli(*command)
    assert (refused.exit_code, "--force" in refused.stderr) == (2, True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [mine] and mine.read_text() == "mine"
    [result] = json_lines(cli(*command, "--force", "--json").stdout)
    assert sorted(result["files"]) == sorted(str(path) for path in tmp_path.rglob("*") if path.is_file())
    assert mine.read_text(encoding="utf-8").startswith("<svg")


def test_force_does_not_help_where_a_file_stands_for_a_folder(tmp_path):
    (tmp_path / "figures").write_text("mine")
    assert cli("tutorial", "x-wing", "--out", tmp_path / "a.md", "--force").exit_code == 2
    assert [path.name for path in tmp_path.iterdir()] == ["figures"]


def test_the_course_is_written_with_an_index_and_a_glossary(tmp_path):
    assert "index.txt" in cli("tutorial", "--all", "--out", tmp_path, "--format", "text").stdout
    written = {path.stem for path in tmp_path.iterdir()}
    assert written > {"index", "glossary", "pencil-marks", "review-chains", *(t.id for t in all_techniques())}
    assert "strong link" in (tmp_path / "glossary.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Give one of these"),
        ("x-wing --all", "Give one of these"),
        ("--all", "--out"),
        ("x-wimg", "Did you mean x-wing"),
        ("singles", "full-house, hidden-single"),
        ("--from easy --practice", "--practice takes"),
        ("x-wing --timeout 3", "only with --from"),
        ("x-wing --out a.md --format html", "does not fit"),
        ("x-wing --out a.docx", "does not write .docx"),
        ("x-wing --format pdf", "needs a file"),
        ("--unit nine", "Choose from foundations"),
        ("x-wing --exercises -1", "from 0 to 100"),
        ("--from easy --seed 1", "apply to lessons"),
        ("--from no-such-puzzle", "is not a file"),
    ],
)
def test_wrong_usage_is_explained(arguments, message):
    result = cli("tutorial", *arguments.split())
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize("name", ["expert", "safe", "zebra"])
def test_a_walkthrough_introduces_each_technique_once_and_omits_no_step(name):
    steps, text = whydoku.solve(name).steps, tutorial(puzzle=name, format="markdown").text
    names = {info.id: info.name for info in whydoku.techniques()}
    used = dict.fromkeys(step.technique for step in steps if step.technique != "search")
    assert re.findall("New technique: (.*)</b>", text) == [names[id] for id in used]
    spans = re.findall(r"^## Steps? (\d+)(?: to (\d+))?:", text, re.MULTILINE)
    numbers = [number for first, last in spans for number in range(int(first), int(last or first) + 1)]
    assert numbers == [number for number, step in enumerate(steps, 1) if step.technique != "search"]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["11" + "." * 79], 1, "no solution"),
        (["1" + "." * 80], 1, "more than one solution"),
        (["expert", "--techniques", "singles"], 0, "trial and error"),
    ],
)
def test_a_walkthrough_says_where_reasoning_ends(arguments, code, message):
    result = cli("tutorial", "--format", "html", "--from", *arguments)
    assert result.exit_code == code and message in result.stdout


def test_an_author_s_words_are_never_markup():
    page = cli("tutorial", "--from", "-", "--format", "html", input=HOSTILE).stdout
    assert "&lt;script&gt;alert" in page and "&lt;img" in page and "{{ 7*7 }}" in page
    assert "<script>alert" not in page and "<img" not in page
    page = tutorial(puzzle=HOSTILE, format="markdown").text
    assert not re.search(r"(?<!\\)(<script|<img|\[a\]|\*and)", page) and r"\<img" in page


def test_a_figure_draws_cages_and_signs():
    def parts(text):
        [puzzle] = whydoku.read(text)
        figure = ElementTree.fromstring(svg(Figure(puzzle.start(), words_for(puzzle.layout, "en"))))
        return {part.get("class"): part for part in figure}

    killer = parts('size = 4\ncages = [{ cells = "r1c1 r1c2", op = "+", target = 7, distinct = true }]')
    assert killer["cage"].get("d").count("M") == 6 and killer["start bold"].text == "7"
    for clue, axis, tip_first in (("r1c1 < r1c2", 0, True), ("r1c1 > r1c2", 0, False), ("r1c1 > r2c1", 1, False)):
        wing, tip, _ = (
            point.split() for point in parts(f'size = 4\nclues = ["{clue}"]')["sign"].get("d")[1:].split("L")
        )
        assert (float(tip[axis]) < float(wing[axis])) == tip_first


def test_a_plugin_without_a_lesson_says_so():
    plugin = ROOT / "tests" / "plugins" / "hasty.py"
    id, *_ = {line["id"] for line in json_lines(run_process("techniques", "--plugin", plugin, "--json")[1])} - {
        technique.id for technique in all_techniques()
    }
    code, out, _ = run_process("tutorial", id, "--plugin", plugin)
    assert code == 0 and "written no lesson" in out and "no examples" in out


def question(id, index=0):
    technique = technique_by_id(id)
    return Question(technique, specimens_of(technique)[index], "en")


def spelt(asked, candidate, sign):
    return asked.state.layout.candidate_name[candidate].replace("=", sign)


@pytest.mark.parametrize("id", ["hidden-single", "pointing", "xy-wing"])
def test_practice_accepts_every_right_answer_and_no_false_one(id):
    asked = question(id)
    [solution] = survey(asked.specimen.position).solutions
    for step in some_steps(asked.technique, asked.state):
        claims = [spelt(asked, c, "=") for c in members(step.placements)]
        claims += [spelt(asked, c, "<>") for c in members(step.eliminations)]
        assert all(asked.judge(answer).right for answer in [*claims, ", ".join(claims), " ".join(claims).upper()])
    for candidate in members(asked.state.open):
        verdict = asked.judge(spelt(asked, candidate, "-" if solution >> candidate & 1 else "="))
        assert not verdict.right and "After your move" in verdict.text.replace("after", "After")


def test_practice_refuses_a_true_claim_that_the_technique_does_not_give():
    asked = question("x-wing")
    [solution] = survey(asked.specimen.position).solutions
    layout, removed = asked.state.layout, members(asked.specimen.checked.step.eliminations)[0]
    other = members(asked.state.open & ~solution & ~layout.value_mask[layout.value_of[removed]])[0]
    right = spelt(asked, removed, "!=")
    verdict = asked.judge(f"{right} {spelt(asked, other, '!=')}")
    assert not verdict.right and "Keep looking" in verdict.text


@pytest.mark.parametrize(
    "technique", [t for t in all_techniques() if "variables" in t.needs or "clues" in t.needs], ids=lambda t: t.id
)
def test_practice_reads_answers_for_other_kinds_of_puzzle(technique):
    asked = question(technique.id)
    step = asked.specimen.checked.step
    assert asked.judge(
        spelt(asked, members(step.placements or step.eliminations)[0], "=" if step.placements else "!=")
    ).right


def test_a_practice_session_gives_hints_survives_nonsense_and_keeps_score():
    asked = question("x-wing", 1)
    right = spelt(asked, members(asked.specimen.checked.step.eliminations)[0], "<>")
    result = cli("tutorial", "x-wing", "--practice", input="hint\n" * 6 + f"what\nr0c1=1\n\n{right}\nanswer\n")
    assert result.exit_code == 0
    for expected in ("Follow the digit", "no more hints", "Write r1c5", "Right.", "You found 1 of 2."):
        assert expected in result.stdout
