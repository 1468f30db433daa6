"""Refusals that are the same for every form of input: the limits, and text that is not Unicode."""

import re

from halogen import limits
from halogen.errors import HalogenError, Place

_SURROGATE = re.compile("[\ud800-\udfff]")


class LimitError(HalogenError):
    """An input as a whole is too large, so no one feature is at fault."""


def too_long(place: Place | None = None) -> LimitError:
    return LimitError(f"the size of the input exceeds the limit of {limits.INPUT_BYTES:,} bytes (1 MB)", place)


def too_many_nodes(place: Place | None = None) -> LimitError:
    return LimitError(f"the number of nodes exceeds the limit of {limits.NODES:,}", place)


def too_deep(place: Place | None = None) -> LimitError:
    return LimitError(f"the nesting exceeds the limit of {limits.DEPTH}", place)


def byte_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def place_in(text: str, offset: int, start: Place) -> Place:
    """The place of a character in a text that begins at `start`."""
    breaks = text.count("\n", 0, offset)
    column = offset - text.rfind("\n", 0, offset) if breaks else start.column + offset
    return Place(start.file, start.line + breaks, column)


def require_unicode(text: str, start: Place | None = None) -> None:
    """Refuse lone surrogates, which stand for the bytes of a file that are not UTF-8."""
    found = None if text.isascii() else _SURROGATE.search(text)
    if found:
        raise HalogenError("the text is not valid UTF-8", start and place_in(text, found.start(), start))


class KeyPathError(HalogenError):
    """An error in data that has no lines and columns. It gathers the keys that lead to it on its way up."""

    keys: tuple[str, ...] = ()

    @classmethod
    def under(cls, key: str, error: HalogenError) -> HalogenError:
        if error.place or isinstance(error, LimitError):
            return error
        inner = error if isinstance(error, cls) else cls(error.message)
        inner.keys = (key, *inner.keys)
        return inner


def located(error: HalogenError, place: Place | None) -> HalogenError:
    """An error as the user sees it: with its path of keys, if any, and at `place` if it has no place of its own."""
    path = f"at {'.'.join(error.keys)}: " if isinstance(error, KeyPathError) else ""
    return HalogenError(path + error.message, error.place).at(place)
