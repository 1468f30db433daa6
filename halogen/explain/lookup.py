"""Looks for a sentence of ordinary text in a forest, whatever its letter case, spacing and style of quotes."""

import re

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
_FINAL_MARKS = ".?!"
# The forest's words may end anywhere in printed text (does|n't, well|-|known), so the pieces are single characters.
# An ellipsis or a fraction stays whole, or a comma before it would vanish as it does before a period.
_PIECE = re.compile(r"\.\.\.|\.\d|\S")
_WORD = re.compile(r"\w+")


def find(forest: Forest, text: str, scorer: Scorer) -> Path | None:
    """The best path that says the text, or that would with the other form of an article."""
    pieces = _PIECE.findall(_fold(text))
    # Polish prints no period after "Inc.", and a user may leave the final mark out.
    for ending in ("", *_FINAL_MARKS):
        if path := align(forest, [*pieces, *ending], scorer, _fold):
            return path
    return None


def same_sentence(one: str, other: str) -> bool:
    first, second = ("".join(_plain(text).split()).rstrip(_FINAL_MARKS) for text in (one, other))
    return first == second


def missing_words(forest: Forest, text: str) -> list[str]:
    """The words of the text that are on no path."""
    leaves = {leaf for node in bottom_up(Sequence((forest,))) for leaf in children(node) if isinstance(leaf, Word)}
    known = {word for leaf in leaves for word in _WORD.findall(_fold(leaf.text))}
    return [word for word in dict.fromkeys(_WORD.findall(text)) if not _is_known(_fold(word), known)]


def _is_known(word: str, known: set[str]) -> bool:
    """Whether the forest has this word, or two that are printed as this one."""
    return word in known or any(word.startswith(first) and word[len(first) :] in known for first in known)


def _plain(text: str) -> str:
    return _UNPRINTED.sub(lambda found: _PRINTED[found[0]], text.casefold())


def _fold(text: str) -> str:
    """The form of an article depends on the whole of the next word, which the pieces don't show."""
    return _OTHER_ARTICLE.sub(_ARTICLE, _plain(text))
