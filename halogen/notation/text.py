"""Inputs in the text notation."""

import io
from collections.abc import Iterable, Iterator

from halogen.errors import HalogenError, Place
from halogen.notation.refusals import require_unicode
from halogen.notation.splitter import Excerpt, split
from halogen.notation.structure import Input, Unreadable

_NO_FILE = "<input>"


def read_text(lines: Iterable[str], file: str, amr: bool = False) -> Iterator[Input | Unreadable]:
    """The inputs in some lines, one at a time. A syntax error costs only the input that it is in."""
    for found in split(lines, file):
        yield found if isinstance(found, Unreadable) else read_excerpt(found, amr)


def parse(text: str, amr: bool = False) -> Input:
    """The one input in a text."""
    excerpts = split(io.StringIO(text, newline=None), _NO_FILE)
    found = next(excerpts, None)
    if found is None:
        raise HalogenError("there is no input", Place(_NO_FILE, 1, 1))
    only = _parsed(found, amr)
    for extra in excerpts:
        raise HalogenError("expected one input, but a second starts here", _parsed(extra, amr).place)
    return only


def read_excerpt(excerpt: Excerpt, amr: bool = False) -> Input | Unreadable:
    try:
        return _parsed(excerpt, amr)
    except HalogenError as error:
        return Unreadable(error, excerpt.metadata)


def _parsed(found: Excerpt | Unreadable, amr: bool) -> Input:
    # Lark is slow to import, and an application that passes mappings never needs it.
    from halogen.notation.parser import parse_value

    if isinstance(found, Unreadable):
        raise found.error
    require_unicode(found.text, found.place)
    return Input(parse_value(found.text, found.place), found.metadata, found.place, amr)
