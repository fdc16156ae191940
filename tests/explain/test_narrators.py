"""An explanation names what its argument uses, and reads properly in both languages."""

import re
from functools import cache

import pytest

import whydoku
from tests.support import ROOT
from whydoku.api.loading import load
from whydoku.explain.document.scanning import needs_pencil_marks
from whydoku.explain.markup import Role, tint
from whydoku.explain.narrate import narrate
from whydoku.explain.spacing import spaced
from whydoku.explain.terminal.board import draw_board
from whydoku.explain.terminal.screen import width_of
from whydoku.explain.tutorials.hints import hints
from whydoku.explain.tutorials.material import specimens_of
from whydoku.explain.tutorials.practice import Question
from whydoku.grid.bits import mask_of
from whydoku.solving.examples import some_steps
from whydoku.solving.hints.links import check_chain
from whydoku.solving.paths.effort import BASIC_FAMILIES
from whydoku.solving.survey import survey
from whydoku.techniques.chains.simplest import simplest
from whydoku.techniques.registry import named, select

CLASSIC = select("all", without="singles,clues,cages,inequalities,regions")
each_technique = pytest.mark.parametrize("technique", CLASSIC, ids=lambda technique: technique.id)
CELL = r"r\d+c\d+"


@cache
def stories(id, lang="en"):
    return [specimen.story(lang) for specimen in specimens_of(named(id)[0])]


def cells_in(story, house):
    layout = story.state.layout
    [found] = [other for other in layout.houses if story.words.house(other) == house]
    return {layout.cell_names[cell] for cell in found.cells}


@each_technique
def test_it_names_every_cell_that_it_marks(technique):
    for story in stories(technique.id):
        layout, marked = story.state.layout, mask_of(story.picture().marks)
        if not technique.id.startswith("bug"):  # whose pattern is the whole grid
            assert {layout.cell_names[cell] for cell in layout.cells_of(marked)} <= set(re.findall(CELL, story.text()))


@each_technique
def test_no_digit_runs_into_a_number_or_takes_an_article(technique):
    for story in stories(technique.id):
        assert not re.search(r"\b[Aa] \d\b|(row|column|box) \d, \d (fits|must)", story.text())


@pytest.mark.parametrize(
    "id", ["skyscraper", "xy-wing", "xyz-wing", "w-wing", "unique-rectangle-5", "xy-chain", "als-xz"]
)
def test_a_target_is_told_which_house_it_shares_with_each_cell_that_it_sees(id):
    as_patterns = [story for story in stories(id) if "simplest form" not in story.title]  # the others are chains
    assert as_patterns
    for story in as_patterns:
        shared = re.findall(rf"((?:row|column|box) \d) with ({CELL})", story.text())
        targets = set(re.findall(CELL, story.result))
        assert shared
        for house, cell in shared:
            assert cell in cells_in(story, house)
            assert targets & cells_in(story, house)


def test_a_lesson_finds_a_single_without_pencil_marks():
    for story in stories("hidden-single"):
        empty = re.findall(CELL, story.beats[0].text)
        crossed = [cell for beat in story.beats[1:-1] for cell in re.findall(CELL, beat.text)[1:]]
        assert sorted([*crossed, *re.findall(CELL, story.result)]) == sorted(empty)
    story = stories("naked-single")[0]
    used = [digit for beat in story.beats[1:-1] for digit in re.findall(r"\d", beat.text.partition(":")[0])]
    assert not needs_pencil_marks(story)
    assert sorted([*used, story.words.digits(story.step.placements)]) == list("123456789")


def test_parts_are_not_named_like_the_digits_of_a_large_grid():
    [puzzle] = whydoku.read("12x12")
    state = survey(puzzle).start
    for id in ("als-xz", "extended-rectangle-vertex"):
        labels = narrate(next(some_steps(named(id)[0], state)), state).picture().labels
        assert labels
        assert set(",".join(labels.values())) <= set("WXYZ,")


def test_chinese_has_spaces_only_beside_latin():
    cell = tint("r1c1", Role.PATTERN)
    assert (
        spaced(f"在{cell}所在的区域 和 第 3 宫， {cell} 、6和7。") == f"在 {cell} 所在的区域和第 3 宫，{cell}、6 和 7。"
    )
    assert all("、" in story.text() and " 和 第" not in story.text() for story in stories("swordfish", "zh"))


def test_the_last_hint_points_into_the_grid():
    for id in ("als-xz", "simple-colouring-trap", "xy-wing"):
        assert re.search(CELL, hints(specimens_of(named(id)[0])[0], "en")[-1])


@pytest.mark.parametrize("wording", ["{} is not {}", "{} IS NOT {}.", "{} 不是 {}", "{}不是{}。"])
def test_practice_takes_an_answer_in_the_words_of_the_lesson(wording):
    [technique] = named("x-wing")
    question = Question(technique, specimens_of(technique)[0], "en")
    removed = question.specimen.checked.step.eliminations
    assert question.judge(wording.format(question.words.cells(removed), question.words.digits(removed))).right


def test_a_diagram_says_which_digits_the_letters_of_the_idea_stand_for():
    story = stories("xy-wing")[0]
    x, y = re.findall(r"is (\d), then", story.text())
    assert f"Here X is {x}, Y is {y}, Z is {story.words.digits(story.step.eliminations)}." in " ".join(
        whydoku.tutorial("xy-wing").text.split()
    )


@pytest.mark.parametrize("id", ["simple-colouring-trap", "simple-colouring-wrap", "multi-colouring", "3d-medusa"])
def test_colours_spread_link_by_link(id):
    for story in stories(id):
        cluster = story.step.pattern.cluster
        assert len(story.picture(2).marks) == 2
        assert not (cluster.first | cluster.second) & ~mask_of(story.picture(len(story.beats) - 1).marks)


@each_technique
def test_every_advanced_step_has_a_notation(technique):
    if technique.family not in BASIC_FAMILIES:
        assert all(" => " in story.notation for story in stories(technique.id))


def written_chains(story):
    """The chains in a notation, each with the conclusion that it must give by itself."""
    for part in story.notation.split("; "):
        body = part.partition(" => ")[0]
        if re.fullmatch(r"\([\drcbp,()=| -]+(- loop)?", body) and re.search("[=-]", body):
            yield from [each for each in body.split(" || ") if "=" in each] if " || " in body else [part]


def test_every_printed_chain_holds_as_written():
    told = [story for technique in CLASSIC for story in stories(technique.id)]
    for name in ("als-link.txt", "oversized-als.txt"):
        state = load(ROOT / "tests/play/positions" / name).start()
        found = [step for technique in select("chains,als") for step in some_steps(technique, state)]
        told += [narrate(form, state) for step in found for form in {step, simplest(step, state)}]
    checked = [(text, check_chain(text, story.state)) for story in told for text in written_chains(story)]
    assert len(checked) > 200
    flawed = [(text, check.flaw.kind) for text, check in checked if check.flaw]
    # Round a loop, a set and the cell that it forces lock their shared digits, which no one link shows.
    assert [text for text, kind in flawed if kind != "conclusion" or not re.search(r"=\d\d.* loop", text)] == []


def test_a_set_that_stands_for_a_conjugate_pair_is_told_as_one_and_a_shared_core_once():
    step, *_ = whydoku.hint(ROOT / "tests/play/positions/oversized-als.txt").steps
    assert step.eliminations == [("r4c4", 4), ("r4c4", 9)]
    assert "(3)r4c4 = r4c8" in step.text and "(8=49)r178c4" in step.text


def test_a_set_of_one_cell_is_a_cell():
    assert not any(re.search(rf"Set \w is {CELL},? (in|with)", story.text()) for story in stories("als-xy-wing"))


def test_the_signature_step_gives_its_other_name():
    assert all(re.search("(finned|sashimi) X-Wing", story.text()) for story in stories("extended-rectangle-vertex"))


def test_chinese_chains_name_their_links():
    assert all("强链" in story.text() and "弱链" in story.text() for story in stories("aic", "zh"))


def test_a_chain_fits_80_columns_without_a_folded_cell():
    for story in (story for technique in select("chains") for story in stories(technique.id)):
        lines = draw_board(story.state, story.picture(), width=80, ascii=False)
        assert len(lines) == 14 and max(map(width_of, lines)) <= 80
