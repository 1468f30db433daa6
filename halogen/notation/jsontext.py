"""Inputs in JSON and JSON Lines files."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from halogen import limits
from halogen.errors import HalogenError, Place
from halogen.notation.mapping import from_mapping, metadata_of
from halogen.notation.refusals import byte_length, located, place_in, require_unicode, too_deep, too_long
from halogen.notation.splitter import Excerpt
from halogen.notation.structure import Input, Metadata, Unreadable

_STRING = r'"(?:[^"\\\n]|\\.)*+(?P<end>"|\\?\Z)?'
_BRACKET = re.compile(_STRING + r"|[][{}]")
_LANDMARK = re.compile(_STRING + r'|[][{},]|[^][{},"\s]+')
_DEEPEST = 2 * limits.DEPTH + 1  # Each level may be a list and an object, and the last may hold a concept.


def split_lines(lines: Iterable[str], file: str) -> Iterator[Excerpt | Unreadable]:
    """One input for each line that is not blank."""
    for number, line in enumerate(lines, 1):
        text = line.rstrip("\r\n").removeprefix("\ufeff")
        if text.strip() == "[":
            message = "JSON Lines has one object on each line; a list belongs in a .json file"
            yield Unreadable(HalogenError(message, Place(file, number, 1)))
        elif text.strip():
            yield _measured(text, Place(file, number, 1))


def split_document(blocks: Iterable[str], file: str) -> Iterator[Excerpt | Unreadable]:
    """The one object of a document, or each item of its list, from blocks of text of any size."""
    splitter = _DocumentSplitter(file)
    for block in blocks:
        yield from splitter.feed(block)
    yield from splitter.close()


def read_excerpt(excerpt: Excerpt, amr: bool = False) -> Input | Unreadable:
    metadata: Metadata = ()
    try:
        data = _decoded(excerpt)
        metadata = metadata_of(data)
        return from_mapping(data, excerpt.place, amr)
    except HalogenError as error:
        return Unreadable(located(error, excerpt.place), metadata)


def _measured(text: str, place: Place) -> Excerpt | Unreadable:
    return Unreadable(too_long(place)) if byte_length(text) > limits.INPUT_BYTES else Excerpt(text, place)


def _decoded(excerpt: Excerpt) -> object:
    text = excerpt.text
    require_unicode(text, excerpt.place)
    if text.count("{") + text.count("[") > _DEEPEST:
        _limit_depth(text)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        reason = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
        raise HalogenError(f"invalid JSON: {reason}", place_in(text, error.pos, excerpt.place)) from None


def _limit_depth(text: str) -> None:
    """The decoder recurses, so it must never see deep nesting."""
    depth = 0
    for found in _BRACKET.finditer(text):
        depth += (found[0] in ("[", "{")) - (found[0] in ("]", "}"))
        if depth > _DEEPEST:
            raise too_deep()


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise HalogenError(f"the key {key!r} is repeated; to repeat a feature, give it a list")
    return data


def _constant(name: str) -> object:
    raise HalogenError(f"invalid JSON: {name} is not a number")


# Numbers stay text, so that -0.70 is said as it is written.
_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=str, parse_int=str, parse_constant=_constant)


class _DocumentSplitter:
    """Cuts a document at the commas of its outer list, and holds no more of it than one input."""

    def __init__(self, file: str) -> None:
        self.place = Place(file, 1, 1)  # Of the character at `self.offset` in the block being read.
        self.offset = 0
        self.carried = ""  # The quote, and perhaps a backslash, that put the next block inside a string.
        self.list_start: Place | None = None
        self.start: Place | None = None
        self.text = ""
        self.depth = 0

    def feed(self, block: str) -> Iterator[Excerpt | Unreadable]:
        begin = self.offset = len(self.carried)
        block, self.carried = self.carried + block, ""
        for found in _LANDMARK.finditer(block):
            token = found[0]
            if found["end"] in ("", "\\"):
                self.carried = '"' + found["end"]
            if self.depth == 0 and (token == "," or (token == "]" and self.list_start)):
                yield from self._finish(block[begin : found.start()])
                self.list_start = self.list_start if token == "," else None
            elif self.start is None and token == "[" and not self.list_start:
                self.list_start = self._advance(block, found.start())
            else:
                if self.start is None:
                    self.start, begin = self._advance(block, found.start()), found.start()
                self.depth = max(0, self.depth + (token in ("[", "{")) - (token in ("]", "}")))
                if self.depth == 0 and token == "}":
                    yield from self._finish(block[begin : found.end()])
        if self.start and len(self.text) <= limits.INPUT_BYTES:
            self.text += block[begin:]
        self._advance(block, len(block))

    def close(self) -> Iterator[Excerpt | Unreadable]:
        if self.list_start and not self.start:
            yield Unreadable(HalogenError("invalid JSON: the list that starts here is not closed", self.list_start))
        yield from self._finish("")

    def _finish(self, rest: str) -> Iterator[Excerpt | Unreadable]:
        if self.start:
            yield _measured(self.text + rest, self.start)
        self.start, self.text = None, ""

    def _advance(self, block: str, offset: int) -> Place:
        passed = block[self.offset : offset]
        self.place, self.offset = place_in(passed, len(passed), self.place), offset
        return self.place
