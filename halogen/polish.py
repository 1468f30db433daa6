"""From the ranker's words to a printed sentence: capitals, spacing and punctuation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from halogen.forest import Word
from halogen.spelling import ORTHOGRAPHY, is_silent


class _Mark(NamedTuple):
    """How to print a token that is not simply set between spaces."""

    printed: str
    joins_previous: bool
    joins_next: bool
    joins_number: bool = False
    fuses_after: tuple[str, ...] = ()
    absorbed_by: str = ""
    absorbed_past_quote_by: str = ""


def _mark(token: str) -> _Mark:
    closes_quote = token in _SPACING["closing_quotes"]
    joins_both = token in _SPACING["no_space_around"]
    return _Mark(
        printed=ORTHOGRAPHY["printed"].get(token, token),
        joins_previous=joins_both or closes_quote or token in _SPACING["no_space_before"],
        joins_next=joins_both or token in _SPACING["opening"],
        joins_number=token in _SPACING["no_space_before_number"],
        fuses_after=tuple(first for first, second in _SPACING["fused"] if second == token),
        absorbed_by=ORTHOGRAPHY["absorbed"].get(token, ""),
        absorbed_past_quote_by=ORTHOGRAPHY["absorbed_past_quote"].get(token, ""),
    )


_FINAL_TAGS = re.compile(r"(?:</\w+>){1,9}$")
_FINAL_ENTITY = re.compile(r"&#?\w+;$")
_SPACING = ORTHOGRAPHY["spacing"]
_COMMA: str = ORTHOGRAPHY["comma"]["mark"]
_ADDRESS_SIGNS: list[str] = ORTHOGRAPHY["capital"]["not_with"]
_TWO_WAY_QUOTES = frozenset(_SPACING["two_way_quotes"])
_CLOSING_QUOTES = "".join(_mark(quote).printed for quote in [*_SPACING["closing_quotes"], *_TWO_WAY_QUOTES])
_MARKS = {
    token: _mark(token)
    for kind, entries in _SPACING.items()
    for token in ([second for _, second in entries] if kind == "fused" else entries)
}


def polish(words: Sequence[Word]) -> tuple[str, tuple[str, ...]]:
    """The text and the treebank tokens of a sentence whose liaison words are settled."""
    said = _capitalized(words)
    return _spaced(said), tuple([token for word in said for token in word.tokens])


def _capitalized(words: Sequence[Word]) -> list[Word]:
    """The words to print, with the capitals that are called for and with no leading comma."""
    said: list[Word] = []
    wants_capital = False
    for word in words:
        if word.kind == "capital":
            wants_capital = True
        elif not word.tokens or (not said and word.text == _COMMA and word.kind == "liaison"):
            continue
        elif wants_capital and not is_silent(word) and word.text not in _TWO_WAY_QUOTES:
            said.append(_with_capital(word))
            wants_capital = False
        else:
            said.append(word)
    return said


def _with_capital(word: Word) -> Word:
    first = word.tokens[0]
    if word.kind == "text" or not word.text[0].islower():
        return word
    # A capital inside a word (iPhone) shows that its case is meant; one in a later part (anti-American) does not.
    if not first.partition("-")[0].islower() or any(sign in first for sign in _ADDRESS_SIGNS):
        return word
    capital = first[0].title()
    return Word(capital + word.text[1:], (capital + first[1:], *word.tokens[1:]))


def _spaced(words: list[Word]) -> str:
    pieces: list[str] = []
    joined = True
    in_quotes = False
    previous: _Mark | None = None
    for word in words:
        text = word.text
        mark = _MARKS.get(text) if word.kind != "text" else None
        if mark and text in _TWO_WAY_QUOTES:
            mark = _Mark(text, joins_previous=in_quotes, joins_next=not in_quotes)
            in_quotes = not in_quotes
        if mark and pieces:
            if mark.absorbed_by and _is_absorbed(mark, "".join(pieces[-3:])):
                continue
            joined = joined or mark.joins_previous or pieces[-1].lower() in mark.fuses_after
        elif previous and previous.joins_number and text.lstrip(".")[:1].isdigit():
            joined = True
        if not joined:
            pieces.append(" ")
        pieces.append(mark.printed if mark else text)
        joined = mark.joins_next if mark else text[-1].isspace()
        previous = mark
    return "".join(pieces)


def _is_absorbed(mark: _Mark, printed: str) -> bool:
    """Whether the text so far ends in punctuation that does this mark's work."""
    if printed[-1] in ">;":  # Markup: a closing tag is not seen, and an entity's semicolon is no punctuation.
        printed = _FINAL_TAGS.sub("", printed[-100:])
        if _FINAL_ENTITY.search(printed):
            return False
    unquoted = printed.rstrip(_CLOSING_QUOTES)
    absorbers = mark.absorbed_by if unquoted == printed else mark.absorbed_past_quote_by
    return bool(unquoted) and unquoted[-1] in absorbers
