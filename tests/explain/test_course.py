"""Units, exercises and their answer keys, and what a teacher can choose."""

import re

import pytest

import whydoku
from tests.explain.test_lessons import course
from tests.support import cli
from whydoku.api.tutorial import lesson_pages, tutorial
from whydoku.explain.document import blocks as doc
from whydoku.explain.markup import plain
from whydoku.explain.tutorials.course import chapters
from whydoku.explain.tutorials.material import specimens_of
from whydoku.explain.tutorials.practice import Question
from whydoku.explain.tutorials.supply import USUAL, Order, exercises_of
from whydoku.explain.words import technique_name
from whydoku.grid.bits import members
from whydoku.solving.examples import some_steps
from whydoku.techniques.registry import all_techniques, known_technique


def exercises_in(page):
    return [block for block in page.blocks if isinstance(block, doc.Exercise)]


def positions(page):
    return [exercise.posed.figure.state.live for exercise in exercises_in(page)]


def is_blank(exercise):
    return isinstance(exercise.folded[-1].blocks[0], doc.Paragraph)


def test_the_foundations_come_first_and_a_review_ends_each_unit():
    names = list(course("en"))
    assert names[:6] == ["index", "rules", "scanning", "pencil-marks", "links", "notation"]
    for unit, techniques in chapters().items():
        assert names[names.index(techniques[-1].id) + 1] == f"review-{unit}"


@pytest.mark.parametrize("unit", chapters())
def test_mixed_exercises_name_no_technique_and_some_have_nothing(unit):
    exercises = exercises_in(course("en")[f"review-{unit}"])
    assert 0 < sum(map(is_blank, exercises)) < len(exercises) == 6
    asked = [technique for technique in chapters()[unit] if not technique.last_resort]
    for exercise in exercises:
        said = " ".join(plain(block.text) for block in [*exercise.posed.blocks, *exercise.folded[0].blocks])
        assert not [each for each in asked if re.search(rf"\b{re.escape(technique_name(each.id, 'en'))}\b", said)]
        if is_blank(exercise):
            assert not [each for each in asked if any(some_steps(each, exercise.posed.figure.state))]


def test_exercises_grow_and_singles_need_no_pencil_marks():
    for technique in all_techniques():
        sizes = [specimen.size for specimen in exercises_of(technique, USUAL).specimens]
        assert sizes and sizes == sorted(sizes)
    for name in ("rules", "scanning", "pencil-marks", "hidden-single", "naked-single", "review-singles"):
        figures = [exercise.posed.figure for exercise in exercises_in(course("en")[name])]
        assert len(figures) >= 3 and not any(figure.pencil_marks for figure in figures)


@pytest.mark.parametrize("id", ["naked-single", "claiming", "xy-wing", "cage-arrangement"])
def test_a_page_judges_every_claim_as_the_terminal_does(id):
    technique = known_technique(id)
    question = Question(technique, exercises_of(technique, USUAL).specimens[0], "en")
    key, layout = exercises_in(course("en")[id])[0].answer_key(), question.state.layout
    accepted = {claim for step in key["steps"] for claim in step["result"] + step["follows"]}
    sign, typed = ("+", "=") if "place" in key["tools"] else ("-", "!=")
    assert accepted and not accepted & key["wrong"].keys()
    for candidate in members(question.state.open)[:90]:
        claim = f"{sign}{layout.cell_of[candidate]}:{layout.value_of[candidate]}"
        if claim in accepted or claim in key["wrong"]:
            marking = question.judge(layout.candidate_name[candidate].replace("=", typed))
            assert marking.right == (claim in accepted)
            assert marking.right or (marking.text.startswith("No,") and key["wrong"][claim] in plain(marking.text))


def test_a_seed_and_a_number_choose_the_exercises():
    first, again, other = (positions(lesson_pages("skyscraper", exercises=7, seed=n, lang="en")[0]) for n in (1, 1, 2))
    assert first == again and len({*first, *other}) == 14
    assert exercises_in(lesson_pages("skyscraper", exercises=0, lang="en")[0]) == []


def test_a_page_says_when_it_has_fewer_exercises_than_were_asked_for():
    technique = known_technique("cage-clash")
    assert exercises_of(technique, Order(50)).remarks == [("exercise.fewer", len(specimens_of(technique)) - 1)]


def test_exercises_come_from_the_teacher_s_puzzles():
    own = [each.puzzle for each in whydoku.generate(needs="pointing", count=2, seed=5)]
    source = "\n".join(["1" + "." * 80, *own])
    [page] = lesson_pages("pointing", exercises=2, puzzles=source, lang="en")
    figures = [exercise.posed.figure for exercise in exercises_in(page)]
    assert {figure.state.layout.symbols(figure.givens) for figure in figures} == set(own)
    assert "gave 2 of these" in cli("tutorial", "pointing", "--puzzles", "-", input=source).stdout


def test_several_lessons_go_into_one_signed_file(tmp_path):
    title, author = "<b>Week 3</b>", 'A. "Teacher" & co'
    [path] = tutorial("claiming,pointing", exercises=1, title=title, author=author, out=tmp_path / "a.html").written
    text = path.read_text(encoding="utf-8")
    parts = re.findall(r'<article id="(.*?)"', text)
    assert parts == ["pointing", "claiming", "review", "glossary"]
    assert {link.removeprefix("#") for link in re.findall(r'href="(.*?)"', text)} <= set(parts)
    assert "<h1>&lt;b&gt;Week 3" in text and "A. &#34;Teacher&#34; &amp; co" in text
    assert "Mixed exercises (Beginner" in cli("tutorial", "--unit", "beginner").stdout


@pytest.mark.parametrize("id", ["cage-combination", "cage-clash", "killer-subset", "rule-of-45", "innies-outies"])
def test_killer_lessons_use_killers(id):
    figures = [block.figure for block in doc.every_block(course("en")[id].blocks) if isinstance(block, doc.Illustrated)]
    assert all(figure.state.layout.boxes for figure in figures)


def test_the_als_xz_exercises_are_about_as_small_as_the_example():
    technique = known_technique("als-xz")
    cells = [specimen.size[0] for specimen in exercises_of(technique, USUAL).specimens]
    assert cells[0] <= specimens_of(technique)[0].size[0] >= cells[-1] - 1
