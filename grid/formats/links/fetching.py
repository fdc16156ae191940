"""Asks SudokuPad for the puzzle behind a short link. This is the only use of the network, and only on request."""

import re
from http.client import HTTPException
from time import monotonic
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from whydoku.grid.errors import InputError

SECONDS = 15.0
MOST_BYTES = 500_000
_OLDER_HOSTS = re.compile(r"(?:\w+\.)?(?:sudokupad\.app|crackingthecryptic\.com|cracking-the-cryptic\.web\.app)")
_HOLDS_PUZZLE = re.compile(r"(?:[?&]load=|[/=](?:fpuz|fpuzzles|scl|ctc))N4")


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def address_of(link: str) -> str | None:
    """Where the link's own site keeps the puzzle. None if this is no link, or holds its puzzle."""
    link = link.strip()
    link = f"https://{link}" if _OLDER_HOSTS.match(link) else link
    if not re.fullmatch(r"https?://\S+", link) or _HOLDS_PUZZLE.search(link):
        return None
    try:
        parts = urlsplit(link)
    except ValueError:
        raise InputError("links.fetch.no-id") from None
    name = parts.path.strip("/").removeprefix("sudoku/")
    if not re.fullmatch(r"[\w-]+(?:/[\w-]+)*", name) or "@" in parts.netloc:
        raise InputError("links.fpuzzles-id" if "puzzles.com" in parts.netloc else "links.fetch.no-id")
    site = "https://sudokupad.app" if _OLDER_HOSTS.fullmatch(parts.netloc) else f"{parts.scheme}://{parts.netloc}"
    return f"{site}/api/puzzle/{quote(name)}"


def fetched(address: str, seconds: float = SECONDS) -> str:
    """The site's answer, which is never taken for the name of a file."""
    body, deadline = b"", monotonic() + seconds
    try:
        request = Request(address, headers={"User-Agent": "whydoku"})
        with build_opener(_NoRedirects).open(request, timeout=seconds) as answer:
            while piece := answer.read1(65_536):
                body += piece
                if len(body) > MOST_BYTES:
                    raise InputError("links.fetch.too-large", address=address, limit=MOST_BYTES)
                if monotonic() > deadline:
                    raise TimeoutError
    except HTTPError as error:
        error.close()
        key = "unknown" if error.code == 404 else "refused"
        raise InputError(f"links.fetch.{key}", address=address, status=error.code) from None
    except (OSError, HTTPException, UnicodeError) as error:
        cause = getattr(error, "reason", error)
        key = "slow" if isinstance(cause, TimeoutError) else "failed"
        raise InputError(f"links.fetch.{key}", address=address, seconds=f"{seconds:g}", cause=cause) from None
    text = body.decode("utf-8", "replace").strip()
    if not re.match(r'(?:fpuz|fpuzzles|scl|ctc)N4|\{\s*"', text):
        raise InputError("links.fetch.no-puzzle", address=address)
    return text
