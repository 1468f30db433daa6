"""The forest's words: their tokens, and the forms of those that depend on the next word."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files

from halogen.forest import Word
from halogen.lexicon.sounds import starts_with_vowel

ORTHOGRAPHY = tomllib.loads(files("halogen.grammar").joinpath("orthography.toml").read_text(encoding="utf-8-sig"))

_CACHED_WORDS = 20_000
_MARKUP = re.compile(r"<[^<>]*>")

_BEFORE_NUMBER = frozenset(ORTHOGRAPHY["tokens"]["before_number"])
_AFTER_NUMBER = frozenset(ORTHOGRAPHY["tokens"]["after_number"])
_OPENING = frozenset(ORTHOGRAPHY["spacing"]["opening"])
_COMMA: str = ORTHOGRAPHY["comma"]["mark"]
_ENDS_COMMA = frozenset(ORTHOGRAPHY["comma"]["vanishes_before"])
_BEFORE_CONSONANT: str = ORTHOGRAPHY["article"]["before_consonant"]
_BEFORE_VOWEL: str = ORTHOGRAPHY["article"]["before_vowel"]
_SETTLED = {text: Word(text, (text,)) for text in (_COMMA, _BEFORE_CONSONANT, _BEFORE_VOWEL)}


@lru_cache(_CACHED_WORDS)
def word(text: str) -> Word:
    """A word or a string of words. The indefinite article and the comma are left for `before` to settle."""
    return Word(text, _tokens(text), "liaison" if text in _SETTLED else "word")


@lru_cache(_CACHED_WORDS)
def fixed(text: str) -> Word:
    """One token, whose form does not depend on the next word."""
    return Word(text, (text,))


def canned(text: str) -> Word:
    """Text to be printed byte for byte."""
    return Word(text, _tokens(text), "text")


def is_silent(word: Word) -> bool:
    """Whether an article looks past this word to the next: an opening quote or bracket, or the call for a capital."""
    return not word.tokens or (word.text in _OPENING and word.kind != "text")


def before(word: Word, following: Word | None) -> Word | None:
    """The form of a liaison word before another word, or at the end of the sentence. None if it vanishes."""
    if word.text == _COMMA:
        return None if following is None or following.text in _ENDS_COMMA else _SETTLED[_COMMA]
    if following is None:
        return _SETTLED[word.text]
    spoken = _MARKUP.sub("", following.text) if "<" in following.text else following.text
    return _SETTLED[_BEFORE_VOWEL if starts_with_vowel(spoken.strip() or following.text) else _BEFORE_CONSONANT]


def _tokens(text: str) -> tuple[str, ...]:
    tokens: list[str] = []
    for part in text.split():
        if part[0] in _BEFORE_NUMBER and part[1:2].isdigit():
            tokens.append(part[0])
            part = part[1:]
        if part[-1] in _AFTER_NUMBER and part[-2:-1].isdigit():
            tokens += part[:-1], part[-1]
        else:
            tokens.append(part)
    return tuple(tokens)
