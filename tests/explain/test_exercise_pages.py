"""Exercises in Chromium, by real taps and keys. What is right comes from the engine, not from the page's key."""

import pytest

from tests.explain.test_browser import BROWSER, OFFLINE
from whydoku.api.tutorial import lesson_pages, tutorial
from whydoku.explain.document.blocks import Exercise, Illustrated
from whydoku.explain.markup import Role
from whydoku.grid.bits import members
from whydoku.search.completion import first_solutions

driver = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
pytestmark = pytest.mark.skipif(BROWSER is None, reason="chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with driver.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE.split())


@pytest.fixture
def visit(browser, tmp_path):
    contexts, errors = [], []

    def opened(names, page_name, width=390, lang="en", **settings):
        tutorial(names, out=tmp_path, lang=lang)
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, has_touch=True, **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / f"{page_name}.html").as_uri())
        [written] = [each for each in lesson_pages(names, lang=lang) if each.name == page_name]
        exercises = [block for block in written.blocks if isinstance(block, Exercise)]
        return page, [Student(page, exercise) for exercise in exercises]

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


class Student:
    def __init__(self, page, exercise):
        self.section = page.locator(f'[data-id="{exercise.id}"]')
        self.state, self.layout = exercise.posed.figure.state, exercise.posed.figure.state.layout
        [answer] = exercise.folded[-1].blocks
        marks = answer.figure.picture.marks if isinstance(answer, Illustrated) else {}
        self.result = [each for each, role in marks.items() if role in (Role.REMOVED, Role.PLACED)]
        self.pattern = {self.layout.cell_of[each] for each in marks if each not in self.result}
        self.truths = members(first_solutions(self.state)[0] & self.state.open)

    def tap(self, selector):
        self.section.locator(selector).tap(force=True)  # nothing moves, so there is no need to wait
        return self.reply

    def cell(self, cell):
        return self.tap(f'[data-cell="{self.layout.cell_names[cell]}"]')

    def claim(self, candidate):
        digit = f'[data-digit="{self.layout.value_of[candidate]}"]'
        if not self.section.locator(f'{digit}[aria-pressed="true"]').count():
            self.tap(digit)
        return self.cell(self.layout.cell_of[candidate])

    @property
    def reply(self):
        return self.section.locator(".reply").inner_text()

    @property
    def solved(self):
        return "solved" in self.section.get_attribute("class")


@pytest.mark.parametrize("width", [390, 1280])
def test_a_student_errs_solves_and_comes_back(visit, width):
    page, (student, other, _) = visit("x-wing,xy-wing", "x-wing", width)
    layout, true = student.layout, student.truths[0]
    reply = student.claim(true)
    assert f"{layout.value_of[true]} has to stay in {layout.cell_names[layout.cell_of[true]]}" in reply
    assert "after your move" in reply.lower() and not student.solved
    assert student.section.locator("circle.lit").count() == (
        (student.state.open & layout.value_mask[layout.value_of[true]]).bit_count()
    )
    student.tap('[data-tool="pick"]')
    assert "none of the patterns" in student.cell(layout.cells_of(student.state.placed)[0])
    assert "whole pattern" in [student.cell(cell) for cell in student.pattern][-1]
    student.tap('[data-tool="strike"]')
    for candidate in student.result:
        assert not student.solved
        assert student.claim(candidate).startswith("Right")
    assert student.solved
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.reload()
    assert student.solved and not other.solved
    assert student.section.locator("path.struck").count() == len(student.result)
    page.click('nav a[href="index.html"]')
    page.wait_for_selector('dt a[href="x-wing.html"][data-done="1/3"]')
    page.go_back()
    student.tap(".reset")
    page.reload()
    assert not student.solved


def test_the_keyboard_is_enough(visit):
    page, (student, *_) = visit("hidden-single", "hidden-single", 1280, "zh")
    [placed], layout = student.result, student.layout
    row, column = divmod(layout.cell_of[placed], 9)
    student.section.locator(".board").focus()
    for key in ["ArrowDown"] * row + ["ArrowRight"] * column + [str(layout.value_of[placed] % 9 + 1), "Enter"]:
        page.keyboard.press(key)
    assert student.reply.startswith("不对") and not student.solved
    for key in (str(layout.value_of[placed]), "Enter"):
        page.keyboard.press(key)
    assert student.solved


def test_nothing_to_find_is_right_only_where_there_is_nothing(visit):
    _, students = visit("pointing,naked-pair", "review")
    for student in students:
        student.tap(".nothing")
    assert [student.solved for student in students] == [not student.result for student in students]
    assert sum(student.solved for student in students) == 2


def test_a_clue_puzzle_has_a_button_for_each_value(visit):
    _, (student, *_) = visit("no-support", "no-support")
    layout = student.layout
    for candidate in [student.truths[0], *student.result]:
        assert not student.solved
        reply = student.tap(f'[data-value="{layout.cell_of[candidate]}:{layout.value_of[candidate]}"]')
        assert reply.startswith("Right" if candidate in student.result else "No")
    assert student.solved


def test_without_a_script_the_page_is_a_lesson_still(visit):
    page, (student, *_) = visit("x-wing", "x-wing", java_script_enabled=False)
    assert page.locator(".panel").count() == 0
    student.section.locator("summary").last.click()
    assert student.section.locator("svg:visible").count() == 2
