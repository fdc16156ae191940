import click

from whydoku.api.techniques import techniques
from whydoku.cli import options
from whydoku.cli.output import json_line, write
from whydoku.explain.catalogue import catalogue


@click.command("techniques")
@options.plugin_option
@options.lang_option
@options.json_option
def command(lang: str, as_json: bool) -> None:
    """List the techniques, in the order in which a solve tries them."""
    listed = techniques(lang=lang)
    if as_json:
        write("".join(json_line(technique.to_json()) for technique in listed))
        return
    from whydoku.explain.story import Table
    from whydoku.explain.terminal.screen import Screen
    from whydoku.explain.terminal.tables import table_lines

    say, screen = catalogue(lang), Screen()
    headings = [say(f"report.columns.{column}") for column in ("difficulty", "id", "family", "name")]
    rows = [[f"{t.difficulty:.2f}{'' if t.default else ' *'}", t.id, t.family, t.name] for t in listed]
    screen.lines(table_lines(Table(headings, rows), "", screen.width))
    if not all(technique.default for technique in listed):
        screen.paragraph(say("report.columns.on-request"))
