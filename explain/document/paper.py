"""The sheets that pages are printed on, in millimetres."""

from whydoku.grid.errors import InputError

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 14


def known_paper(name: str) -> str:
    if str(name).lower() not in PAPERS:
        raise InputError("tutorial.error.paper", name=name, known=", ".join(PAPERS))
    return name.lower()
