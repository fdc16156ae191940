import sys
from typing import Any

import click

from whydoku.api.examples import DEFAULT_PUZZLES, examples
from whydoku.cli import options
from whydoku.cli.output import json_line, write
from whydoku.cli.progress import ProgressBar
from whydoku.explain.catalogue import catalogue
from whydoku.explain.markup import clean


@click.command("examples")
@click.argument("technique")
@click.option("--on", metavar="FILE", help="Mine these puzzles, not random ones.")
@click.option("--count", type=click.IntRange(0), default=DEFAULT_PUZZLES, show_default=True, help="Random puzzles.")
@click.option("--seed", default=0, show_default=True, help="Chooses the random puzzles.")
@click.option("--out", metavar="FILE", help="Where to write them.  [default: ID.examples.jsonl, beside a plugin]")
@click.option("--force", is_flag=True, help="Replace a file that is not the plugin's own.")
@options.plugin_option
@options.lang_option
@options.json_option
def command(technique: str, lang: str, as_json: bool, **settings: Any) -> None:
    """Mine examples and near misses for a technique's lesson."""
    say = catalogue(lang)
    with ProgressBar(say("validate.mining.progress")) as progress:
        result = examples(technique, progress=progress, **settings)
    key = "validate.mining.found" if result.file else "validate.mining.none"
    write(json_line(result.to_json()) if as_json else clean(say(key, **vars(result))) + "\n")
    sys.exit(0 if result.file else 1)
