from collections.abc import Iterator

from whydoku.api.results import stories
from whydoku.api.solve import Solve
from whydoku.explain.catalogue import rejection_message
from whydoku.explain.document.blocks import Block, Illustrated, Paragraph, Section
from whydoku.explain.document.forum import forum_blocks
from whydoku.explain.document.outcome import puzzle_blocks, solution_blocks, summary_blocks
from whydoku.explain.document.steps import step_blocks
from whydoku.explain.figure import Figure
from whydoku.explain.words import words_for
from whydoku.solving.paths.planner import can_plan


def solve_report(
    result: Solve, lang: str, *, unfolded: bool = False, brief: bool = False, forum: bool = False
) -> Iterator[Block]:
    """For a `forum`, a solve of a grid is only its advanced steps, and whatever they fall short of."""
    brief = brief or forum
    puzzle, surveyed, path = result.puzzle, result._survey, result._path
    words, finding = words_for(puzzle.layout, lang), result._diagnosis and result._diagnosis.finding
    if finding and path is None and not brief:
        from whydoku.explain.document.diagnosis import finding_blocks

        yield from finding_blocks(puzzle, finding, words)
        return
    if not brief:
        yield from puzzle_blocks(puzzle, words)
    if surveyed is None or path is None:
        yield Paragraph(result.reason or "")
        return
    for fault in path.rejected:
        yield Paragraph(
            words.say("report.rejected", technique=fault.technique, reason=rejection_message(fault.reason, lang))
        )
    if result.status == "multiple":
        provable = words.say("report.provable" if path.steps else "report.nothing-provable")
        yield Paragraph(words.sentences([result.reason or "", provable]))
    if forum and can_plan(surveyed.start):
        yield from forum_blocks(stories(result.steps), path.end.solved)
        if path.end.solved:
            return
    else:
        yield from step_blocks(stories(result.steps), puzzle.givens, unfolded=unfolded, brief=brief)
    finished_by_search = result.status == "solved" and result.searched
    if not path.end.solved and path.steps and not brief:
        yield Section([Illustrated(Figure(path.end, words, puzzle.givens))], words.say("report.reached"))
    if finished_by_search or result.status == "stuck":
        yield Paragraph(result.reason or result.steps[-1].text)
    if result.answer:
        others = [Paragraph(words.say["clues.answer.open"])] * (len(surveyed.solutions) > 1)
        yield Section([Paragraph(result.answer), *others], words.say["clues.answer.title"])
    elif result.status != "stuck":
        yield from solution_blocks(surveyed.solutions, words, puzzle.givens)
    yield from summary_blocks(path.steps, finished_by_search, words)
