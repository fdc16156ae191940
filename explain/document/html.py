"""A page as one HTML file that needs nothing else."""

from collections.abc import Container
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Folded, Page, every_block
from whydoku.explain.markup import plain, spans
from whydoku.explain.svg.render import svg
from whydoku.explain.svg.style import DARK_ROLES, FONTS, LIGHT_ROLES, figure_colours, figure_style

_TEMPLATES = Path(__file__).parent / "templates"


def html_files(page: Page, pages: Container[str]) -> dict[str, str]:
    answers = [block for block in every_block(page.blocks) if isinstance(block, Folded) and block.answer_to]
    text = _template().render(page=page, pages=pages, answers=answers, say=catalogue(page.lang))
    return {f"{page.name}.html": text}


def _inline(text: str) -> Markup:
    return Markup().join(
        Markup('<span class="{}">{}</span>').format(role.name.lower(), words) if role else escape(words)
        for words, role in spans(text)
    )


def _style() -> str:
    def tints(roles: dict[str, tuple[str, str]]) -> str:
        return "".join(f"span.{role}{{color:{strong};font-weight:600}}\n" for role, (strong, _) in roles.items())

    page = (_TEMPLATES / "page.css").read_text(encoding="utf-8")
    dark = f"@media screen and (prefers-color-scheme:dark){{{figure_colours(dark=True)}{tints(DARK_ROLES)}}}"
    return f"body{{font-family:{FONTS}}}\n{page}{figure_style()}{tints(LIGHT_ROLES)}{dark}"


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "inline": _inline,
        "plain": plain,
        "kind": lambda block: type(block).__name__,
        "svg": lambda figure: Markup(svg(figure, standalone=False)),
    }
    script = (_TEMPLATES / "page.js").read_text(encoding="utf-8")
    return environment.get_template("page.html", globals={"style": Markup(_style()), "script": Markup(script)})
