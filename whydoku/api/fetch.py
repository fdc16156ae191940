from whydoku.api.loading import records_in
from whydoku.grid.errors import InputError, wrong_type
from whydoku.grid.formats.links.fetching import SECONDS, address_of, fetched
from whydoku.grid.puzzle import Puzzle


def fetch(link: str, *, timeout: float = SECONDS) -> Puzzle:
    """The puzzle behind a short SudokuPad link. Nothing else in Whydoku uses the network, and a long link does not."""
    if not isinstance(link, str):
        raise wrong_type("link", link, "str")
    address = address_of(link)
    content = next(records_in([fetched(address, timeout) if address else link])).content
    if isinstance(content, InputError):
        raise content
    return content
