"""The functions that a rule may call, besides its tables."""

import re
from collections.abc import Callable
from typing import Any

from halogen import spelling
from halogen.errors import HalogenError
from halogen.forest import Word
from halogen.lexicon.inflection import FORMS, inflect
from halogen.lexicon.roots import root
from halogen.phrase import WORD, Fork, Phrase, values_of

_VARIANT_PRIOR = -0.5


def text_of(value: Any) -> str | None:
    """A word itself, or the head word of a phrase."""
    return value if type(value) is str else value.get(WORD) if type(value) is Phrase else None


def _spellings(word: Any, form: Any) -> tuple[str, ...]:
    text = text_of(word)
    return inflect(text, form) if text and form in FORMS else ()


def _inflect(word: Any, form: Any) -> str | None:
    return next(iter(_spellings(word, form)), None)


def _root(word: Any, form: Any) -> str | None:
    text = text_of(word)
    return root(text, form) if text and form in FORMS else None


def _variants(word: Any, form: Any) -> Fork | str | None:
    spellings = _spellings(word, form)
    if len(spellings) < 2:
        return spellings[0] if spellings else None
    return Fork(spellings, (0.0, *[_VARIANT_PRIOR] * (len(spellings) - 1)))


def _join(separator: Any, *parts: Any) -> str | None:
    texts = [text_of(each) for part in parts for each in values_of(part)]
    return (text_of(separator) or "").join(filter(None, texts)) or None


def _replace(word: Any, pattern: Any, replacement: Any) -> str | None:
    try:
        return re.sub(text_of(pattern) or "", text_of(replacement) or "", text_of(word) or "") or None
    except (re.error, IndexError, OverflowError) as error:
        raise HalogenError(f"a rule's replace() has a bad regular expression: {error}") from None


def _as_word(make: Callable[[str], Word]) -> Callable[[Any], Word | None]:
    return lambda value: make(text) if (text := text_of(value)) else None


FUNCTIONS: dict[str, tuple[Callable[..., Any], int | None]] = {
    "inflect": (_inflect, 2),
    "root": (_root, 2),
    "variants": (_variants, 2),
    "join": (_join, None),
    "replace": (_replace, 3),
    "verbatim": (_as_word(spelling.canned), 1),
    "token": (_as_word(spelling.fixed), 1),
}
"""Each with its number of arguments, if that is fixed."""

SPOKEN_ONLY = ("variants", "verbatim", "token")
"""These give finished words, which only `say` can use."""
