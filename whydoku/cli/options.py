"""Arguments and options that several commands share."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from whydoku.explain.catalogue import LANGUAGES
from whydoku.grid.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

# A puzzle whose blanks are dashes looks like an option. `puzzle_argument` still refuses a misspelt one.
TAKES_PUZZLE = {"ignore_unknown_options": True}
_LONGEST_OPTION = 30


def refuse_options(ctx: click.Context, words: Sequence[str]) -> None:
    for word in words:
        if len(word) < _LONGEST_OPTION and re.match(r"--?[A-Za-z]", word):
            known = [name for parameter in ctx.command.params for name in parameter.opts if name.startswith("-")]
            raise click.NoSuchOption(word.partition("=")[0], possibilities=known, ctx=ctx)


def one_source(words: Sequence[str]) -> str | None:
    """A puzzle that was pasted without quotes comes as several words."""
    if len(words) > 1:
        from whydoku.puzzles import bundled

        if any(word in bundled() or os.path.isfile(word) for word in words if len(word) > 1):
            raise InputError("usage.several-sources")
    return " ".join(words) if words else None


def _puzzle(ctx: click.Context, _: click.Parameter, words: tuple[str, ...]) -> str | None:
    refuse_options(ctx, words)
    source = one_source(words)
    if source and ctx.meta.get("fetch"):
        from whydoku.grid.formats.links.fetching import address_of, fetched

        return fetched(address) if not os.path.exists(source) and (address := address_of(source)) else source
    return source


def _remember(key: str) -> Callable[[click.Context, click.Parameter, Any], Any]:
    def callback(ctx: click.Context, _: click.Parameter, value: Any) -> Any:
        ctx.meta[key] = value
        return value

    return callback


def _output_form(ctx: click.Context, parameter: click.Parameter, value: Any) -> Any:
    """For `--lang` and `--json`, which come before any option that can fail. JSON can escape Chinese."""
    ctx.meta["lang" if parameter.name == "lang" else "json"] = value
    try:
        if ctx.meta.get("lang") == "zh" and ctx.meta.get("json") is False:
            "数独".encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        ctx.meta["lang"] = "en"
        raise InputError("usage.encoding") from None
    return value


def puzzle_argument(command: F) -> F:
    command = click.option(
        "--fetch",
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=_remember("fetch"),
        help="Download the puzzle behind a short SudokuPad link.",
    )(command)
    return click.argument("puzzle", nargs=-1, metavar="[PUZZLE]", callback=_puzzle)(reading_options(command))


def reading_options(command: F) -> F:
    """The options that `running` applies by itself to what it reads."""
    command = click.option(
        "--variant",
        metavar="NAME",
        multiple=True,
        expose_value=False,
        callback=lambda ctx, parameter, names: _remember("variant")(ctx, parameter, ",".join(names)),
        help="Add a rule to a plain grid: diagonal, windoku, anti-knight, anti-king or disjoint.",
    )(fix_option(command))
    return click.option(
        "--skip",
        type=click.IntRange(0),
        default=0,
        metavar="N",
        expose_value=False,
        callback=_remember("skip"),
        help="Resume a collection after its first N records.",
    )(command)


def _load_plugins(ctx: click.Context, parameter: click.Parameter, plugins: tuple[str, ...]) -> None:
    for plugin in plugins:
        from whydoku.grid.plugins import load_plugin

        load_plugin(plugin)


def _load_givens(ctx: click.Context, _: click.Parameter, source: str | None) -> object:
    from whydoku.cli.pictures import load_aside

    return None if source is None else load_aside(source)


plugin_option = click.option(
    "--plugin",
    multiple=True,
    is_eager=True,
    expose_value=False,
    callback=_load_plugins,
    metavar="MODULE",
    help="Load techniques from a module or a .py file.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, is_eager=True, callback=_output_form, help="Print JSON Lines."
)
lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    default="en",
    is_eager=True,
    callback=_output_form,
    help="The language of the explanations.",
)
givens_option = click.option(
    "--givens",
    metavar="PUZZLE",
    callback=_load_givens,
    help="The puzzle as it was set. The other digits of the position are then yours, and are checked.",
)
fix_option = click.option(
    "--fix",
    multiple=True,
    metavar="CELL=DIGITS,...",
    expose_value=False,
    callback=_remember("fix"),
    help="Correct what was read from a picture: r1c2=5 is a given, +5 your own digit, 239 or {2} marks, . empty.",
)
timeout_option = click.option(
    "--timeout", type=click.FloatRange(0, min_open=True), metavar="SECONDS", help="A time limit for each puzzle."
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Processes for a collection.  [default: all cores]"
)


def technique_options(command: F) -> F:
    """Adds `techniques` and `without`, each None or names joined by commas."""

    def joined(ctx: click.Context, parameter: click.Parameter, names: tuple[str, ...]) -> str | None:
        from whydoku.techniques.registry import select

        if not names:
            return None
        select(names)  # a wrong name is one error for the run, not one for each puzzle
        return ",".join(names)

    command = click.option(
        "--without", multiple=True, callback=joined, metavar="ID,...", help="Leave these techniques or families out."
    )(plugin_option(command))
    return click.option(
        "--techniques",
        "--technique",
        "techniques",
        multiple=True,
        callback=joined,
        metavar="ID,...",
        help="Use only these: ids, aliases, families, `default` or `all`.",
    )(command)
