"""The lessons that come before any technique. Their texts are in explain/lessons/LANG/foundations.toml."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Heading, Illustrated, Note, Page, Paragraph, paragraphs
from whydoku.explain.document.telling import told
from whydoku.explain.figure import Figure, puzzle_figure, solution_figure
from whydoku.explain.markup import Role
from whydoku.explain.story import Picture
from whydoku.explain.tutorials.exercises import exercise
from whydoku.explain.tutorials.lesson import words_used, worked_example
from whydoku.explain.tutorials.material import Specimen, specimens_of
from whydoku.explain.tutorials.supply import Order, exercises_of, is_fair
from whydoku.explain.tutorials.texts import lesson_file
from whydoku.explain.words import words_for
from whydoku.grid.bits import members
from whydoku.solving.survey import survey
from whydoku.techniques.registry import known_technique

_Figures = Callable[[str], Iterator[Block]]


def foundation_pages(lang: str, order: Order) -> list[tuple[Page, str]]:
    """Each with a line about it. A lesson's sections take its figures in turn."""
    say, pages = catalogue(lang), []
    for name, (figures, practised) in _LESSONS.items():
        text, shown = lesson_file("foundations", lang)[name], figures(lang)
        blocks = paragraphs(text["about"])
        for section in text["sections"]:
            words, figure = paragraphs(section["text"]), next(shown, None)
            beside = isinstance(figure, Illustrated) and len(figure.blocks) < 2
            blocks.append(Heading(section["title"]))
            if isinstance(figure, Illustrated) and beside:
                blocks.append(Illustrated(figure.figure, [*words, *figure.blocks], words_first=True))
            else:
                blocks += [*words, *([figure] if figure else [])]
        if practised and order.exercises:
            technique = known_technique(practised)
            chosen = exercises_of(technique, Order(order.exercises, f"{order.seed}:{name}")).specimens
            blocks.append(Heading(say("tutorial.section.exercises")))
            blocks += [exercise(each, [technique], at, lang) for at, each in enumerate(chosen, 1)]
        blocks += [*words_used(blocks, say), Note(say("tutorial.checked"))]
        pages.append((Page(name, text["title"], lang, blocks), text["about"]))
    return pages


def _plainest(id: str) -> Specimen:
    return min(filter(is_fair, specimens_of(known_technique(id))), key=lambda specimen: specimen.size)


def _rules(lang: str) -> Iterator[Block]:
    puzzle = _plainest("hidden-single").position.bare()
    layout, words = puzzle.layout, words_for(puzzle.layout, lang)
    figure = puzzle_figure(puzzle, words)
    yield Illustrated(figure)
    yield Illustrated(replace(figure, picture=Picture(houses=list(layout.houses_of[layout.cell_named["r2c5"]]))))
    yield Illustrated(solution_figure(words, survey(puzzle).solutions[0], puzzle.givens))


def _scanning(lang: str) -> Iterator[Block]:
    yield from worked_example(_plainest("hidden-single"), lang)


def _pencil_marks(lang: str) -> Iterator[Block]:
    specimen = _plainest("naked-single")
    story, givens = specimen.story(lang), specimen.position.givens
    yield told(story, givens)
    yield Illustrated(Figure(story.state, story.words, givens))
    layout, placed = story.state.layout, story.step.placements
    stale = story.state.open & ~story.state.after(placed).live & layout.value_mask[layout.values_of(placed)[0]]
    marks = dict.fromkeys(members(stale), Role.REMOVED) | dict.fromkeys(members(placed), Role.PLACED)
    yield Illustrated(Figure(story.state, story.words, givens, Picture(marks)))


def _links(lang: str) -> Iterator[Block]:
    specimen = _plainest("x-chain")
    story, givens = specimen.story(lang), specimen.position.givens
    words, layout = story.words, story.state.layout
    for strong, key in ((True, "strong"), (False, "weak")):
        link = next(link for link in story.picture().links if link.strong == strong)
        both = link.start | link.end
        unit = layout.shared_unit(both)
        assert unit is not None
        houses = [house for house in [layout.unit_house[unit]] if house]
        picture = Picture(dict.fromkeys(members(both), Role.PATTERN), {}, [link], houses)
        ends = {"one": words.cells(link.start, Role.PATTERN), "other": words.cells(link.end, Role.PATTERN)}
        sentence = words.say(f"exercise.link.{key}", house=words.unit(unit), digit=words.digits(both), **ends)
        only = layout.value_mask[layout.values_of(both)[0]] & story.state.open
        yield Illustrated(Figure(story.state, words, givens, picture, only=only, large=True), [Paragraph(sentence)])
    yield told(story, givens)


def _notation(lang: str) -> Iterator[Block]:
    for id in ("pointing", "xy-chain"):
        specimen = _plainest(id)
        yield told(specimen.story(lang), specimen.position.givens)


# Each with its figures, and the technique that its exercises are on.
_LESSONS: dict[str, tuple[_Figures, str | None]] = {
    "rules": (_rules, "full-house"),
    "scanning": (_scanning, "hidden-single"),
    "pencil-marks": (_pencil_marks, "naked-single"),
    "links": (_links, None),
    "notation": (_notation, None),
}
