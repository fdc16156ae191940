"""A page as one HTML file that needs nothing else."""

from collections.abc import Container, Sequence
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from whydoku.explain.catalogue import catalogue
from whydoku.explain.document.blocks import Block, Exercise, Folded, Gallery, Page, Part, every_block
from whydoku.explain.document.paper import MARGIN, PAPERS
from whydoku.explain.markup import plain, spans
from whydoku.explain.svg.render import svg
from whydoku.explain.svg.style import DARK_ROLES, FONTS, LIGHT_ROLES, figure_colours, figure_style

_TEMPLATES = Path(__file__).parent / "templates"
_CAPTION = 8  # millimetres for a figure's caption and the gap below it
_HEADING = 14  # so that a heading fits above a gallery's rows


def html_files(page: Page, pages: Container[str], paper: str | None = None) -> dict[str, str]:
    return {f"{page.name}.html": html_text(page, pages, paper)}


def html_text(page: Page, pages: Container[str] = (), paper: str | None = None, *, static: bool = False) -> str:
    """A `static` page is for a typesetter: it has no script, nothing is folded, and each figure has its own style."""
    asks = any(isinstance(block, Exercise) for block in every_block(page.blocks))
    return _template().render(
        page=page,
        pages=pages,
        parts={block.name for block in page.blocks if isinstance(block, Part)},
        say=catalogue(page.lang),
        static=static,
        paper=paper,
        margin=MARGIN,
        room=partial(_room, paper or "a4"),
        script=_script("page.js") + (_script("exercise.js") if asks else ""),
    )


def _room(paper: str, gallery: Gallery) -> dict[str, float]:
    """In millimetres: the height of a row, and the most that a figure may take of it."""
    width, height = (side - 2 * MARGIN for side in PAPERS[paper])
    row = (height - _HEADING * (gallery.columns > 2) - 2) / gallery.rows
    return {"row": round(row, 1), "figure": round(min(row - _CAPTION, width / gallery.columns - 3), 1)}


def _answers(blocks: Sequence[Block]) -> list[Folded]:
    own = every_block([block for block in blocks if not isinstance(block, Part)])
    return [block for block in own if isinstance(block, Folded) and block.answer_to]


@cache
def _script(name: str) -> Markup:
    return Markup((_TEMPLATES / name).read_text(encoding="utf-8"))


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
        "svg": lambda figure, standalone: Markup(svg(figure, standalone=standalone)),
        "answers": _answers,
    }
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("page.html", globals={"style": Markup(_style())})
