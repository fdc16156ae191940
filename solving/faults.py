"""The error for a technique that is itself at fault."""

from whydoku.proof.terms import Rejected


class UnsoundStep(Exception):
    """A technique made a step that the checker rejects. That is a fault in the technique, not in the puzzle."""

    def __init__(self, technique: str, reason: Rejected) -> None:
        super().__init__(technique, reason)
        self.technique = technique
        self.reason = reason

    def __str__(self) -> str:
        return f"the checker rejected a step of {self.technique}: {self.reason}"
