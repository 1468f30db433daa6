"""The ten-column tables of CoNLL-U and CoNLL-X: one row for each word, and a blank line after each sentence."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from halogen import limits
from halogen.errors import HalogenError, Place
from halogen.notation.refusals import require_unicode

_COLUMNS = 10
_NUMBER = re.compile(r"[0-9]{1,9}")
_NOT_A_WORD = re.compile(r"[0-9]+[-.][0-9]+")  # the range of a multiword token, or an empty node


class Row(NamedTuple):
    """One syntactic word. A column that holds `_` is empty here, but for the form."""

    id: int
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: tuple[tuple[str, str], ...]
    head: int
    relation: str
    place: Place

    def feature(self, name: str) -> str:
        """The value of a feature whose name is given in lower case, or the empty string."""
        return next((value for key, value in self.feats if key.lower() == name), "")


class Sentence(NamedTuple):
    """Rows that form one tree or several, unless there is an error: then, the rows that could be made out."""

    rows: tuple[Row, ...]
    comments: dict[str, str]
    place: Place
    error: HalogenError | None = None

    def dependents(self) -> dict[int, list[Row]]:
        """The rows under each id. The roots are under 0."""
        found: dict[int, list[Row]] = {0: []} | {row.id: [] for row in self.rows}
        for row in self.rows:
            found[row.head].append(row)
        return found


def read_sentences(lines: Iterable[str], file: str) -> Iterator[Sentence]:
    """Each sentence in turn. A malformed one spoils only itself."""
    block: list[tuple[Place, str]] = []
    size = 0
    for number, line in enumerate(lines, 1):
        if line.strip():
            if size <= limits.INPUT_BYTES:
                block.append((Place(file, number, 1), line.strip()))
                size += len(line.encode(errors="replace"))
        elif block:
            yield from _sentence(block, size)
            block, size = [], 0
    yield from _sentence(block, size)


def _sentence(block: list[tuple[Place, str]], size: int) -> Iterator[Sentence]:
    """The sentence of a block of lines; none if they are all comments."""
    comments: dict[str, str] = {}
    rows: list[Row] = []
    errors: list[HalogenError] = []
    start = None
    for place, line in block:
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            comments[key.strip().lower()] = value.strip()
            continue
        start = start or place
        try:
            if not _NOT_A_WORD.fullmatch(line.split(None, 1)[0]):
                rows.append(_row(line, place))
        except HalogenError as error:
            errors.append(error)
    if size > limits.INPUT_BYTES:
        start = start or block[0][0]
        errors.insert(0, HalogenError(f"the sentence's size exceeds the limit of {limits.INPUT_BYTES:,} bytes", start))
    if start:
        sentence = Sentence(tuple(rows), comments, start)
        yield sentence._replace(error=errors[0] if errors else _fault(sentence))


def _row(line: str, place: Place) -> Row:
    require_unicode(line, place)
    cells = [cell.strip() for cell in line.split("\t")]
    if len(cells) != _COLUMNS:
        raise HalogenError(f"expected {_COLUMNS} columns with tabs between them, but found {len(cells)}", place)
    number, form, head = cells[0], cells[1], cells[6]
    lemma, upos, xpos, feats, _, relation = ("" if cell == "_" else cell for cell in cells[2:8])
    if not _NUMBER.fullmatch(number) or not int(number):
        raise HalogenError(f"a word's id is a number from 1 up, not {number[:40]!r}", place)
    if not _NUMBER.fullmatch(head):
        raise HalogenError(f"a word's head is the id of another, or 0, not {head[:40]!r}", place)
    if not form:
        raise HalogenError("the second column is empty", place)
    pairs = tuple((key, value) for key, _, value in (item.partition("=") for item in feats.split("|") if item))
    return Row(int(number), form, lemma, upos.upper(), xpos.upper(), pairs, int(head), relation.lower(), place)


def _fault(sentence: Sentence) -> HalogenError | None:
    """Why the rows are not a set of trees within the limits."""
    if not sentence.rows:
        return HalogenError("this sentence has no words", sentence.place)
    if len(sentence.rows) > limits.NODES:
        return HalogenError(f"the number of words exceeds the limit of {limits.NODES:,}", sentence.place)
    unreached: dict[int, Row] = {}
    for row in sentence.rows:
        if unreached.setdefault(row.id, row) is not row:
            return HalogenError(f"the id {row.id} comes twice; is a blank line missing?", row.place)
    for row in sentence.rows:
        if row.head and row.head not in unreached:
            return HalogenError(f"the head {row.head} is not a word of this sentence", row.place)
    dependents = sentence.dependents()
    level = dependents[0]
    for _ in range(limits.DEPTH):
        level = [below for row in level for below in dependents[unreached.pop(row.id).id]]
        if not level:
            break
    if level:
        return HalogenError(f"the tree's depth exceeds the limit of {limits.DEPTH}", sentence.place)
    if unreached:
        return HalogenError("this word's heads run in a circle and reach no root", next(iter(unreached.values())).place)
    return None
