"""Finds where each input of a text starts and ends, and its metadata, by brackets alone.

This is much cheaper than parsing, so one process can cut up a file for many others to parse.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from halogen import limits
from halogen.errors import HalogenError, Place
from halogen.notation.refusals import byte_length, too_deep, too_long, too_many_nodes
from halogen.notation.structure import Metadata, Unreadable

_LANDMARK = re.compile(r'[();]|"(?:[^"\\]|\\.)*+"?|\|(?:[^|\\]|\\.)*+\|?|\*[oO][rR]\*')
_NEXT_CHARACTER = re.compile(r"\s*(.?)")
_FEATURE_AT_END = re.compile(r"(?:/|:[^\s()\";|/:]+)$")
_METADATA_KEY = re.compile(r"(?<![^\s#])::(\S+)")
_METADATA_KEPT = 1_000


class Excerpt(NamedTuple):
    """The text of one input, not yet parsed."""

    text: str
    place: Place
    metadata: Metadata = ()


def split(lines: Iterable[str], file: str) -> Iterator[Excerpt | Unreadable]:
    """Each input as soon as its last line is read. One that is past a limit is unreadable."""
    splitter = _Splitter(file)
    for number, line in enumerate(lines, 1):
        splitter.feed(number, line.rstrip("\r\n").removeprefix("\ufeff"))
        if splitter.found:
            yield from splitter.found
            splitter.found.clear()
    while splitter.draft:
        splitter.abandon(splitter.draft)
    yield from splitter.found


class _Draft:
    """An input whose closing bracket is still to come."""

    def __init__(self, place: Place, metadata: Metadata) -> None:
        self.place = place
        self.metadata = metadata
        self.lines: list[str] = []
        self.size = self.nodes = self.depth = 0
        self.refusal: HalogenError | None = None
        self.disjunctions: set[int] = set()  # The depths at which an *OR* is open.
        self.last_code = ""  # The last line that says anything, without its comment.
        self.code_lines = 0  # The number of lines up to and including that one.
        self.restart: int | None = None  # Where a neighbour begins, if this input proves to lack a bracket.

    def add(self, line: str) -> None:
        self.size += byte_length(line) + bool(self.lines)
        if self.size > limits.INPUT_BYTES:
            self.refusal = self.refusal or too_long(self.place)
        if not self.refusal or self.restart:
            self.lines.append(line)

    def open(self) -> None:
        self.depth += 1
        self.nodes += 1
        if self.depth > limits.DEPTH and not self.refusal:
            self.refusal, self.restart = too_deep(self.place), None
        elif self.nodes > limits.NODES and not self.refusal:
            self.refusal = too_many_nodes(self.place)

    def awaits_value(self) -> bool:
        return self.depth in self.disjunctions or bool(_FEATURE_AT_END.search(self.last_code.rstrip()[-100:]))

    def excerpt(self, lines: int | None) -> Excerpt:
        kept = ("" if line.lstrip().startswith("#") else line for line in self.lines[:lines])
        return Excerpt("\n".join(kept), self.place, self.metadata)


class _Splitter:
    def __init__(self, file: str) -> None:
        self.file = file
        self.found: list[Excerpt | Unreadable] = []
        self.draft: _Draft | None = None
        self._metadata: deque[tuple[str, str]] = deque(maxlen=_METADATA_KEPT)
        self._skipping = False  # After stray text, until a bracket in column 1.
        self._rereading = False

    def feed(self, number: int, line: str) -> None:
        first = line.lstrip()[:1]
        if first in ("", ";", "#"):
            if first == "#":
                self._metadata += _metadata(line)
            if self.draft:
                self.draft.add(line)
        else:
            if line[0] == "(":
                self._meet_margin_bracket()
            if not self._skipping:
                self._scan(number, line)
            self._metadata.clear()
        if self.draft and self.draft.refusal and self.draft.restart:
            self.abandon(self.draft)

    def abandon(self, draft: _Draft) -> None:
        """Give up an input that never closes, and read again any neighbours that it took for its values."""
        self._finish(draft, draft.restart)
        if not draft.restart:
            return
        self._metadata.clear()
        self._rereading = True
        for index in range(draft.restart, len(draft.lines)):
            self.feed(draft.place.line + index, draft.lines[index])
        self._rereading = False

    def _meet_margin_bracket(self) -> None:
        """A bracket in column 1 starts an input, unless the open one has a place for it."""
        while self.draft:
            # A refused input keeps no lines to read again, so metadata is taken as the sign of a new one.
            if self.draft.awaits_value() and not self._rereading and not (self.draft.refusal and self._metadata):
                if not self.draft.refusal:
                    self.draft.restart = self.draft.restart or self.draft.code_lines
                break
            self.abandon(self.draft)
        self._skipping = False

    def _scan(self, number: int, line: str) -> None:
        if len(line) > limits.INPUT_BYTES:
            self._stop(self.draft or self._begin(number, 0), line)
            return
        position = 0
        while True:
            if self.draft:
                draft, start = self.draft, 0
            else:
                start = position = _next_start(line, position)
                draft = self._begin(number, start)
                if line[start] != "(":
                    self._stop(draft, line[start:])
                    return
            position = _follow_brackets(draft, line, position)
            if draft.depth:
                draft.add(line[start:])
                draft.last_code, draft.code_lines = line[:position], len(draft.lines)
                return
            after = _next_start(line, position)
            following = line[after : after + 1]
            if following not in ("", "(", ";", "#"):
                self._stop(draft, line[start:])
                return
            draft.add(line[start:position])
            self._finish(draft)
            if following != "(":
                return

    def _begin(self, number: int, offset: int) -> _Draft:
        self.draft = _Draft(Place(self.file, number, offset + 1), tuple(self._metadata))
        self._metadata.clear()
        return self.draft

    def _stop(self, draft: _Draft, line: str) -> None:
        """End an input at a line that can't be right, and leave the parser to say why."""
        draft.add(line)
        self._finish(draft)
        self._skipping = True

    def _finish(self, draft: _Draft, lines: int | None = None) -> None:
        self.found.append(Unreadable(draft.refusal, draft.metadata) if draft.refusal else draft.excerpt(lines))
        self.draft = None


def _follow_brackets(draft: _Draft, line: str, position: int) -> int:
    """Read on to the end of the input, a comment or the end of the line, and return that position."""
    for landmark in _LANDMARK.finditer(line, position):
        character = line[landmark.start()]
        if character == "(":
            draft.open()
        elif character == ")":
            draft.disjunctions.discard(draft.depth)
            draft.depth -= 1
            if not draft.depth:
                return landmark.end()
        elif character == ";":
            return landmark.start()
        elif character == "*" and draft.depth <= limits.DEPTH:
            draft.disjunctions.add(draft.depth)
    return len(line)


def _next_start(line: str, position: int) -> int:
    found = _NEXT_CHARACTER.match(line, position)
    return found.start(1) if found else len(line)


def _metadata(line: str) -> list[tuple[str, str]]:
    before, *parts = _METADATA_KEY.split(line)
    if before.strip("# \t"):
        return []
    return [(key.lower(), value.strip()) for key, value in zip(parts[::2], parts[1::2], strict=True)]
