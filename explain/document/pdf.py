"""A page as PDF: its HTML, as it would be printed, typeset by WeasyPrint."""

import io
from contextlib import redirect_stdout
from importlib import import_module
from types import ModuleType

from whydoku.explain.document.blocks import Page
from whydoku.explain.document.html import html_text
from whydoku.grid.errors import InputError


def typesetter() -> ModuleType:
    """Call it before long work, so that a missing library is reported at once."""
    try:
        with redirect_stdout(io.StringIO()):  # without Pango it prints a banner before it raises
            return import_module("weasyprint")
    except ImportError:
        raise InputError("tutorial.error.no-pdf") from None
    except OSError as error:
        raise InputError("tutorial.error.no-pango", cause=str(error).partition(":")[0]) from error


def pdf_bytes(page: Page, paper: str) -> bytes:
    data: bytes = typesetter().HTML(string=html_text(page, paper=paper, static=True)).write_pdf()
    return data
