"""The length feature. An n-gram model alone prefers to say less, so each token earns a little back."""

from collections.abc import Iterable

from halogen.forest import Word


def length(words: Iterable[Word]) -> int:
    """The number of tokens."""
    return sum([len(word.tokens) for word in words])
