"""Settles the words whose form depends on the word after them."""

from collections.abc import Sequence

from halogen.forest import Word
from halogen.spelling import before, is_silent


def settle(words: Sequence[Word], following: Word | None) -> list[Word]:
    """The words as they are printed before `following`, which is None at the end of the sentence."""
    settled = []
    for word in reversed(words):
        form = before(word, following) if word.kind == "liaison" else word
        if form is not None:
            settled.append(form)
            if not is_silent(form):
                following = form
    settled.reverse()
    return settled


def split_pending(words: Sequence[Word]) -> tuple[list[Word], tuple[Word, ...]]:
    """The words that are settled whatever comes next, and the liaison and silent words that trail them."""
    cut = len(words)
    while cut and (words[cut - 1].kind == "liaison" or is_silent(words[cut - 1])):
        cut -= 1
    return settle(words[:cut], None), tuple(words[cut:])


def first_spoken(words: Sequence[Word]) -> Word | None:
    """The one of these settled words that a liaison word before them depends on."""
    for word in words:
        if not is_silent(word):
            return word
    return None
