from functools import partial
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.hint import Hint, hint, level_number
from whydoku.api.results import stories
from whydoku.cli import options
from whydoku.cli.running import run
from whydoku.explain.markup import Role, tint
from whydoku.explain.nudges import LEVELS, PATTERN, STEP, WHERE, pattern_picture
from whydoku.explain.words import Words, words_for
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.hints.diagnosis import Conflict, Doubt

if TYPE_CHECKING:
    from whydoku.explain.terminal.screen import Screen

_HARMLESS_STEPS = 3
_PLAUSIBLE_SLIPS = 3  # with more true digits missing, the marks were never meant to be complete


@click.command("hint", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option(
    "--level",
    default="1",
    metavar="1-4",
    help="How much to tell: 1 where to look, 2 the technique, 3 the pattern, 4 the whole step.  [default: 1]",
)
@options.givens_option
@options.technique_options
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(puzzle: str | None, level: str, as_json: bool, jobs: int | None, **settings: Any) -> None:
    """Check your work, and get a nudge towards the next digit."""
    lang, work = settings["lang"], partial(hint, level=level_number(level), **settings)
    run(puzzle, work, partial(_draw, lang=lang), _exit_code, as_json=as_json, lang=lang, jobs=jobs)


def _exit_code(result: Hint) -> int:
    return 1 if result.reason else 0


def _draw(screen: "Screen", puzzle: Puzzle, result: Hint, *, lang: str) -> None:
    puzzle = result.puzzle
    words, review = words_for(puzzle.layout, lang), result._review
    if result.status == "hint":
        _draw_hint(screen, result, words)
    elif result._diagnosis and result._diagnosis.finding:
        _draw_finding(screen, result, result._diagnosis.finding, words)
    elif review:
        from whydoku.explain.diagnosis import tell_mistakes
        from whydoku.explain.terminal.diagnosis import print_digits

        print_digits(screen, puzzle, words, {Role.REMOVED: (review.wrong, "hint.legend.wrong")})
        screen.paragraph(tell_mistakes(review, words, with_digits=result.level == STEP))
        if review.wrong:
            cell, digit = puzzle.layout.pairs(review.wrong)[0]
            screen.paragraph(tint(words.say("hint.more.why", claim=f"{cell}={digit}"), Role.FAINT))
        if review.erased.bit_count() > _PLAUSIBLE_SLIPS and puzzle.layout.size:
            screen.paragraph(tint(words.say("hint.more.partial"), Role.FAINT))
        if review.erased and result.level < STEP:
            screen.paragraph(tint(words.say("hint.more.erased"), Role.FAINT))
    else:
        screen.paragraph(result.text)


def _draw_finding(screen: "Screen", result: Hint, finding: Conflict | Doubt, words: Words) -> None:
    from whydoku.explain.terminal.diagnosis import print_finding

    # A long way to a contradiction places many digits that are true.
    spoils = isinstance(finding, Conflict) and len(finding.steps) > _HARMLESS_STEPS and result.level < STEP
    print_finding(screen, result.puzzle, finding, words, reasoning=not spoils)
    if (
        isinstance(finding, Conflict)
        and finding.culprits.givens
        and result.puzzle.layout.size
        and not result.puzzle.entries
    ):
        screen.paragraph(tint(words.say("hint.more.givens"), Role.FAINT))
    if spoils:
        screen.paragraph(tint(words.say("hint.more.reasoning"), Role.FAINT))


def _draw_hint(screen: "Screen", result: Hint, words: Words) -> None:
    told = stories(result.steps)
    if result.level == STEP:
        from whydoku.explain.document.scanning import needs_pencil_marks, spelled_out
        from whydoku.explain.terminal.steps import story_lines

        # A player without pencil marks finds a single by the digits that rule out its rivals.
        if len(told) == 1 and not result.puzzle.removed and not needs_pencil_marks(told[0]):
            story = spelled_out(told[0].step, told[0].state, words.lang)
            screen.lines(story_lines(screen, story, candidates=False))
            return
        for number, story in enumerate(told, 1):
            screen.lines([""] * (number > 1) + story_lines(screen, story, number if told[1:] else None, unfolded=True))
        return
    if result.level == PATTERN and (picture := pattern_picture(told[0])) and picture.marks:
        from whydoku.explain.terminal.position import legend_lines, position_lines

        screen.lines(position_lines(screen, told[0].state, picture))
        screen.lines(legend_lines(screen, words, picture, told[0].legend))
    if result.puzzle.entries or result.puzzle.removed:
        screen.paragraph(words.say("hint.no-mistakes"))
    screen.paragraph(result.text)
    if result.level > WHERE:
        screen.paragraph(tint(words.say("hint.more.lesson", id=result.steps[0].technique), Role.FAINT))
    screen.paragraph(tint(words.say(f"hint.more.{LEVELS[result.level]}"), Role.FAINT))
