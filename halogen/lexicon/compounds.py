"""The head of a word of several parts: the part that inflects, and that decides what kind of thing is meant."""

import re
from typing import NamedTuple

from halogen.lexicon import data
from halogen.lexicon.entries import lower

_JOINTS = " -/\u2010\u2013"
_JOINT = re.compile(f"[{re.escape(_JOINTS)}]")


class Compound(NamedTuple):
    before: str
    head: str
    after: str


def split(word: str, kind: str) -> Compound:
    """Cut a word around its head, by the first pattern of `kind` that fits. Otherwise the head is the last part."""
    if not _JOINT.search(word):
        return Compound("", word, "")
    start = max(0, len(word) - data.WINDOW)
    for pattern, _ in data.rules("compounds.txt", kind):
        if match := pattern.search(lower(word[start:])):
            left, right = (start + edge for edge in match.span(1))
            return Compound(word[:left], word[left:right], word[right:])
    return last_part(word)


def last_part(word: str) -> Compound:
    start = max(map(word.rstrip(_JOINTS).rfind, _JOINTS)) + 1
    return Compound(word[:start], word[start:], "")
