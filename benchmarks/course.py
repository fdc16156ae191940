"""Builds the whole course in both languages, and says in how many examples the technique is the easiest step.

python -m benchmarks.course --format html
"""

import tempfile
import time
from pathlib import Path

import click

from whydoku.api.tutorial import tutorial
from whydoku.explain.catalogue import LANGUAGES
from whydoku.explain.tutorials.material import Specimen, specimens_of
from whydoku.solving.paths.listing import easiest_steps
from whydoku.techniques.registry import Technique, all_techniques, select


def is_easiest(technique: Technique, specimen: Specimen) -> bool:
    """Whether a solve would use it here. It is enabled, so that a step that is better known by its name goes to it."""
    usable = [*(other for other in select() if other.difficulty < technique.difficulty), technique]
    first = next(easiest_steps(specimen.checked.state, usable), None)
    return first is None or first.technique == technique.id


@click.command()
@click.option("--format", type=click.Choice(("text", "markdown", "html")), default="html")
def main(format: str) -> None:
    total = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for lang in LANGUAGES:
            specimens_of.cache_clear()  # as for two separate commands
            start = time.process_time()
            written = tutorial(all=True, out=Path(folder, lang), format=format, lang=lang).written
            seconds = time.process_time() - start
            total += seconds
            size = sum(path.stat().st_size for path in written) / 1e6
            click.echo(f"{lang}: {len(written)} files, {size:.1f} MB, {seconds:.1f} s of processor time")
    click.echo(f"both: {total:.1f} s")
    taught = [technique for technique in all_techniques() if specimens_of(technique)]
    outdone = [technique.id for technique in taught if not is_easiest(technique, specimens_of(technique)[0])]
    click.echo(
        f"worked examples in which no easier technique has a step: {len(taught) - len(outdone)} of {len(taught)}"
    )
    click.echo(f"the others: {', '.join(outdone)}")


if __name__ == "__main__":
    main()
