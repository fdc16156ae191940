from functools import partial
from typing import TYPE_CHECKING, Any

import click

from whydoku.api.complete import Completion, SearchTree, complete
from whydoku.cli import options
from whydoku.cli.running import run
from whydoku.explain.words import Words, words_for
from whydoku.grid.puzzle import Puzzle

if TYPE_CHECKING:
    from whydoku.explain.terminal.screen import Screen


@click.command("complete", context_settings=options.TAKES_PUZZLE)
@options.puzzle_argument
@click.option("--count", is_flag=True, help="Count the solutions instead of listing them.")
@click.option(
    "--limit", type=click.IntRange(1), metavar="N", help="Stop at N solutions.  [default: 2; none with --count]"
)
@click.option("--tree", is_flag=True, help="Draw the tree of a first-fail search, and count its nodes.")
@options.timeout_option
@options.jobs_option
@options.lang_option
@options.json_option
def command(puzzle: str | None, as_json: bool, jobs: int | None, **settings: Any) -> None:
    """Find or count solutions by search, without explaining."""
    lang = settings["lang"]
    draw = partial(_draw, lang=lang, counting=settings["count"])
    run(puzzle, partial(complete, **settings), draw, _exit_code, as_json=as_json, lang=lang, jobs=jobs)


def _exit_code(result: Completion) -> int:
    return 0 if result.status in ("solved", "multiple") else 1


def _draw(screen: "Screen", puzzle: Puzzle, result: Completion, *, lang: str, counting: bool) -> None:
    from whydoku.explain.document.outcome import solution_blocks
    from whydoku.explain.document.terminal import print_blocks

    words = words_for(puzzle.layout, lang)
    if result.tree:
        _draw_tree(screen, result.tree, result.nodes, words)
    if not counting and result._masks:
        print_blocks(screen, solution_blocks(result._masks, words), lang)
        screen.gap()
    if _exit_code(result):
        screen.paragraph(result.reason or "")
    if not result.exhausted:
        screen.paragraph(words.say("report.count-stopped", count=result.count, nodes=result.nodes))
    elif result.count:
        screen.paragraph(words.say.counted("report.count", result.count, nodes=result.nodes))


def _draw_tree(screen: "Screen", tree: SearchTree, size: int, words: Words) -> None:
    from whydoku.explain.terminal.tree import tree_lines

    screen.lines(tree_lines(tree.nodes, words, width=screen.width, ascii=screen.ascii))
    if size > len(tree.nodes):
        screen.paragraph(words.say("clues.tree.cut", count=size - len(tree.nodes)))
    counts = {"choices": tree.choices, "failures": tree.failures, "solutions": tree.solutions}
    kinds = {kind: words.say.counted(f"clues.tree.{kind}", count) for kind, count in counts.items()}
    screen.paragraph(words.say.counted("clues.tree.size", size, **kinds))
    screen.gap()
