"""Looks for a sentence of ordinary text in a forest, whatever its letter case, spacing and style of quotes."""

import re
from collections.abc import Iterator

from halogen.forest import Forest, Sequence, Word
from halogen.ranker.align import Path, align
from halogen.ranker.scorer import Scorer
from halogen.ranker.walk import bottom_up, children
from halogen.spelling import ORTHOGRAPHY

_PRINTED = {token.casefold(): printed for token, printed in ORTHOGRAPHY["printed"].items()} | {
    "\N{LEFT SINGLE QUOTATION MARK}": "'",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    "\N{LEFT DOUBLE QUOTATION MARK}": '"',
    "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
}
_UNPRINTED = re.compile("|".join(map(re.escape, sorted(_PRINTED, key=len, reverse=True))))
_ARTICLE: str = ORTHOGRAPHY["article"]["before_consonant"]
_OTHER_ARTICLE = re.compile(rf"\b{ORTHOGRAPHY['article']['before_vowel']}\b")
_COMMA: str = ORTHOGRAPHY["comma"]["mark"]
_COMMAS_TRIED = 10
_FINAL_MARKS = ".?!"
# The forest's words may end anywhere in printed text (does|n't, well|-|known), so the pieces are single characters.
# An ellipsis or a fraction stays whole, or a comma before it would vanish as it does before a period.
_PIECE = re.compile(r"\.\.\.|\.\d|\S")
_WORD = re.compile(r"\w+")


def candidates(forest: Forest, text: str, scorer: Scorer) -> Iterator[Path]:
    """Paths that may be printed as the text. The last may differ from it in any punctuation, or in an article."""
    for pieces in _with_unprinted_marks(_PIECE.findall(_fold(text))):
        if path := align(forest, pieces, scorer, _fold):
            yield path
    if path := align(forest, list(_letters(text)), scorer, _letters):
        yield path


def same_sentence(printed: str, wanted: str) -> bool:
    printed, wanted = ("".join(_plain(text).split()) for text in (printed, wanted))
    return wanted in (printed, printed.rstrip(_FINAL_MARKS)) or wanted == f"{printed}."


def missing_words(forest: Forest, text: str) -> list[str]:
    """The words of the text that are on no path."""
    leaves = {leaf for node in bottom_up(Sequence((forest,))) for leaf in children(node) if isinstance(leaf, Word)}
    known = {word for leaf in leaves for word in _WORD.findall(_fold(leaf.text))}
    return [word for word in dict.fromkeys(_WORD.findall(text)) if not _is_known(_fold(word), known)]


def _with_unprinted_marks(pieces: list[str]) -> Iterator[list[str]]:
    """Polish prints no leading or doubled comma and no period after "Inc.", and a user may leave the final mark out."""
    commas = [0, *(at for at, piece in enumerate(pieces) if piece == _COMMA)][:_COMMAS_TRIED]
    for variant in pieces, *([*pieces[:at], _COMMA, *pieces[at:]] for at in commas):
        for ending in "", *_FINAL_MARKS:
            yield [*variant, *ending]


def _is_known(word: str, known: set[str]) -> bool:
    """Whether the forest has this word, or two that are printed as this one."""
    return word in known or any(word.startswith(first) and word[len(first) :] in known for first in known)


def _plain(text: str) -> str:
    return _UNPRINTED.sub(lambda found: _PRINTED[found[0]], text.casefold())


def _fold(text: str) -> str:
    """The form of an article depends on the whole of the next word, which the pieces don't show."""
    return _OTHER_ARTICLE.sub(_ARTICLE, _plain(text))


def _letters(text: str) -> str:
    return "".join(_WORD.findall(_fold(text)))
