"""Every lesson is complete, and everything that it shows is true."""

import re
from functools import cache
from xml.etree import ElementTree

import pytest

from tests.support import ROOT
from whydoku.api.tutorial import tutorial
from whydoku.explain.catalogue import LANGUAGES, catalogue
from whydoku.explain.document import blocks as doc
from whydoku.explain.document.html import html_files
from whydoku.explain.document.markdown import markdown_files
from whydoku.explain.markup import Role, plain
from whydoku.explain.svg.render import svg
from whydoku.explain.tutorials.course import chapters, course_pages
from whydoku.explain.tutorials.material import specimens_of
from whydoku.explain.tutorials.signature import case_of, signature_gallery
from whydoku.explain.tutorials.supply import USUAL, exercises_of
from whydoku.explain.tutorials.texts import PARTS, lesson_text
from whydoku.proof.terms import Rejected
from whydoku.search.completion import first_solutions
from whydoku.solving.step_checker import checker_for
from whydoku.techniques.registry import all_techniques, technique_by_id

SIGNATURE = "extended-rectangle-vertex"
each_technique = pytest.mark.parametrize("technique", all_techniques(), ids=lambda technique: technique.id)
each_language = pytest.mark.parametrize("lang", LANGUAGES)


@cache
def course(lang):
    return {page.name: page for page in course_pages(lang)}


def blocks_of(page, kind):
    return [block for block in doc.every_block(page.blocks) if isinstance(block, kind)]


@each_technique
def test_it_has_a_whole_lesson_in_every_language(technique):
    for lang in LANGUAGES:
        text, page, say = lesson_text(technique, lang), course(lang)[technique.id], catalogue(lang)
        assert [part for part in PARTS if not getattr(text, part).strip()] == []
        assert bool(re.search("[\u4e00-\u9fff]", text.idea)) == (lang == "zh")
        headings = [block.text for block in blocks_of(page, doc.Heading) if block.level == 2]
        assert headings == [
            say[f"tutorial.section.{s}"] for s in ("idea", "why", "spot", "example", "miss", "exercises")
        ]
        for block in blocks_of(page, doc.Paragraph | doc.Note):
            assert plain(block.text).strip()
            assert not re.search(r"\{[a-z_]+\}| [,.](?!\.)", plain(block.text)), block


@each_technique
def test_its_examples_and_answers_are_proved_and_true(technique):
    specimens = list(specimens_of(technique))
    specimens += [copy for copy in exercises_of(technique, USUAL).specimens if copy not in specimens]
    for position, unique, checked, _ in specimens:
        checker_for(position, unique).check(checked.saved, technique.shape)
        assert not first_solutions(position.start().after(0, checked.step.placements), 1) or not checked.step.placements
        for solution in first_solutions(position.start()):
            assert not checked.step.eliminations & solution
    with pytest.raises(Rejected):
        checker_for(specimens[0].miss.position, specimens[0].unique).check(specimens[0].checked.saved, technique.shape)

    # The page concludes nothing but these steps.
    page = course("en")[technique.id]
    endings = [block.slides[-1] for block in blocks_of(page, doc.Slides)]
    endings += [b for fold in blocks_of(page, doc.Folded) for b in fold.blocks if isinstance(b, doc.Illustrated)]
    proved = {(s.checked.state.live, s.checked.step.placements, s.checked.step.eliminations) for s in specimens}
    assert len(endings) >= 2
    for ending in endings:
        marks = ending.figure.picture.marks
        placed, removed = (sum(1 << c for c in marks if marks[c] is role) for role in (Role.PLACED, Role.REMOVED))
        live = ending.figure.state.live
        assert any(live == start and not put & ~placed and not gone & ~removed for start, put, gone in proved)


@each_language
def test_no_two_lessons_share_their_words(lang):
    for part in ("idea", "spot"):
        texts = [getattr(lesson_text(technique, lang), part) for technique in all_techniques()]
        assert [text for text in texts if texts.count(text) > 1] == []


def test_the_course_teaches_everything_once_and_after_what_it_builds_on():
    order = [technique.id for techniques in chapters().values() for technique in techniques]
    assert sorted(order) == sorted(technique.id for technique in all_techniques())
    for at, id in enumerate(order):
        assert set(lesson_text(technique_by_id(id), "en").after) <= set(order[:at]), id


@each_language
def test_no_link_is_dead(lang):
    pages = course(lang)
    for page in pages.values():
        refs = [*page.navigation, *(ref for block in blocks_of(page, doc.Refs) for ref in block.refs)]
        refs += [
            term for block in blocks_of(page, doc.Entries) for term, _ in block.entries if isinstance(term, doc.Ref)
        ]
        assert {ref.page for ref in refs} <= pages.keys()
    [index] = html_files(pages["index"], pages).values()
    assert set(re.findall(r'href="(.*?)\.html"', index)) == pages.keys() - {"index"}
    files = markdown_files(pages["x-wing"], pages, embed=False)
    targets = set(re.findall(r"\]\((.*?)\)", files["x-wing.md"]))
    assert files.keys() - {"x-wing.md"} < targets <= files.keys() | {f"{name}.md" for name in pages}


@each_technique
def test_its_bare_diagram_and_near_miss_can_be_drawn(technique):
    bare, *rest = (block.figure for block in course("zh")[technique.id].blocks if isinstance(block, doc.Illustrated))
    [miss] = [figure for figure in rest if figure.legend.get(Role.FIN) == "tutorial.miss.spoiler"]
    assert Role.FIN in miss.picture.marks.values()
    assert all(bare.drawn >> candidate & 1 for candidate in bare.picture.marks)
    for figure in (bare, miss):
        marks = [part for part in ElementTree.fromstring(svg(figure)).iter() if "mark" in part.get("class", "").split()]
        assert len(marks) > len(set(figure.picture.marks.values()))  # the key has one of each


def test_the_signature_lesson_shows_the_x_wing_both_ways_and_the_empty_corner():
    x_wing, *own = gallery = list(signature_gallery().values())
    assert x_wing.checked.step.technique == "x-wing"
    assert list(map(case_of, own)) == [("row", True), ("column", True), ("row", False)]
    for lang in LANGUAGES:
        shown = blocks_of(course(lang)[SIGNATURE], doc.Illustrated)[:4]
        assert [block.figure.state.live for block in shown] == [s.checked.state.live for s in gallery]
        assert [len(block.blocks) for block in shown] == [1] * 4


def test_the_copy_in_the_docs_is_current(tmp_path):
    fresh = tutorial(SIGNATURE, out=tmp_path / f"{SIGNATURE}.md").files
    folder = ROOT / "docs" / "lessons"
    kept = {p.relative_to(folder).as_posix(): p.read_text(encoding="utf-8") for p in folder.rglob("*") if p.is_file()}
    stale = sorted(name for name in fresh.keys() | kept.keys() if fresh.get(name) != kept.get(name))
    assert not stale, f"empty docs/lessons and run: whydoku tutorial {SIGNATURE} --out docs/lessons/{SIGNATURE}.md"
