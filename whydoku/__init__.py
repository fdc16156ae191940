"""Whydoku solves puzzles the way a person does, says why, and proves each step to an independent checker."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# In a checkout the subpackages stand beside this folder, and Python finds this copy first when run from there.
_checkout = os.path.dirname(__path__[0])
if os.path.isfile(os.path.join(_checkout, "kernels", "dlx.pxd")):
    __path__.append(_checkout)

if TYPE_CHECKING:
    from whydoku.api.analyse import Analysis, analyse
    from whydoku.api.batch import batch
    from whydoku.api.book import Book, book
    from whydoku.api.clue_puzzle import clue_puzzle
    from whydoku.api.complete import Completion, SearchTree, complete
    from whydoku.api.examples import Examples, examples
    from whydoku.api.fetch import fetch
    from whydoku.api.generate import Generated, generate
    from whydoku.api.hint import Hint, hint
    from whydoku.api.loading import parse, read
    from whydoku.api.picture_warning import PictureWarning
    from whydoku.api.play import Played, play
    from whydoku.api.rate import Rating, rate
    from whydoku.api.read_picture import read_picture
    from whydoku.api.results import ExplainedStep
    from whydoku.api.score import Score, score
    from whydoku.api.show import show
    from whydoku.api.solve import Solve, solve
    from whydoku.api.steps import Steps, steps
    from whydoku.api.techniques import TechniqueInfo, techniques
    from whydoku.api.tutorial import Tutorial, tutorial
    from whydoku.api.validate import Validation, validate
    from whydoku.api.verify import Verdict, verify
    from whydoku.api.why import Why, why
    from whydoku.explain.scene import Scene
    from whydoku.grid.errors import InputError
    from whydoku.grid.formats.gridfile import with_variant
    from whydoku.grid.puzzle import Puzzle
    from whydoku.search.exact_cover import ExactCover

__all__ = [
    "Analysis",
    "Book",
    "Completion",
    "ExactCover",
    "Examples",
    "ExplainedStep",
    "Generated",
    "Hint",
    "InputError",
    "PictureWarning",
    "Played",
    "Puzzle",
    "Rating",
    "Scene",
    "Score",
    "SearchTree",
    "Solve",
    "Steps",
    "TechniqueInfo",
    "Tutorial",
    "Validation",
    "Verdict",
    "Why",
    "analyse",
    "batch",
    "book",
    "clue_puzzle",
    "complete",
    "examples",
    "fetch",
    "generate",
    "hint",
    "parse",
    "play",
    "rate",
    "read",
    "read_picture",
    "score",
    "show",
    "solve",
    "steps",
    "techniques",
    "tutorial",
    "validate",
    "verify",
    "why",
    "with_variant",
]

# Names are imported on first use, so that the command starts at once. A command's function is in api/ under its name.
_HOMES = {
    "Book": "api.book",
    "Analysis": "api.analyse",
    "Completion": "api.complete",
    "ExactCover": "search.exact_cover",
    "Examples": "api.examples",
    "ExplainedStep": "api.results",
    "Generated": "api.generate",
    "Hint": "api.hint",
    "InputError": "grid.errors",
    "PictureWarning": "api.picture_warning",
    "Played": "api.play",
    "Puzzle": "grid.puzzle",
    "Rating": "api.rate",
    "Scene": "explain.scene",
    "Score": "api.score",
    "SearchTree": "api.complete",
    "Solve": "api.solve",
    "Steps": "api.steps",
    "TechniqueInfo": "api.techniques",
    "Tutorial": "api.tutorial",
    "Validation": "api.validate",
    "Verdict": "api.verify",
    "Why": "api.why",
    "parse": "api.loading",
    "read": "api.loading",
    "with_variant": "grid.formats.gridfile",
}

# A subpackage shares its name with a function. Python binds a subpackage here when it is first imported, so do that now
# and free the name. `from whydoku.techniques.registry import ...` still finds the subpackage.
import_module(f"{__name__}.techniques")
globals().pop("techniques", None)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES.get(name, f'api.{name}')}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
