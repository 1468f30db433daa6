"""The one error that halogen raises, and the place that it points to."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Place(NamedTuple):
    """A position in a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class HalogenError(Exception):
    """Something is wrong with an input, an option, a rule file or a model."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message

    def at(self, place: Place | None) -> "HalogenError":
        """The same message, at `place` unless it has a place of its own."""
        return HalogenError(self.message, self.place or place)


def suggestion(name: str, known: Iterable[str], prefix: str = "") -> str:
    """The end of a message about a misspelt name: the nearest known one, if any is near."""
    nearest = get_close_matches(name, sorted(known), n=1)
    return f"; did you mean {prefix}{nearest[0]}?" if nearest else ""
