"""Count the n-grams of a corpus, as the levels of a trie."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from halogen.lm_training.corpus import END, Corpus

Integers = NDArray[np.int64]


class Ngrams(NamedTuple):
    """The distinct n-grams of one order, as parallel arrays. Below the unigrams is one empty n-gram, number 0."""

    context: Integers  # the n-gram without its last word, as an index into the order below
    suffix: Integers  # the n-gram without its first word, likewise
    first: Integers  # its first word
    last: Integers  # its last word
    occurrences: Integers


def count_ngrams(corpus: Corpus, order: int) -> list[Ngrams]:
    """The n-grams of each order from 1 up. None crosses the end of a sentence."""
    text, size = corpus.text, len(corpus.entries)
    words, empty = np.arange(size), np.zeros(size, dtype=np.int64)
    levels = [Ngrams(empty, empty, words, words, np.bincount(text, minlength=size))]
    # Where in the text an n-gram of the latest order ends, and which one it is.
    ends, found = np.arange(len(text)), text.astype(np.int64)
    for _ in range(1, order):
        goes_on = text[ends] != END
        # An n-gram that goes on is directly followed in `found` by the suffix of the longer one.
        suffixes = found[1:][goes_on[:-1]]
        ends = ends[goes_on] + 1
        keys, found, occurrences = np.unique(
            found[goes_on] * size + text[ends], return_inverse=True, return_counts=True
        )
        context, last = np.divmod(keys, size)
        suffix = np.empty_like(keys)
        suffix[found] = suffixes
        levels.append(Ngrams(context, suffix, levels[-1].first[context], last, occurrences))
    return levels
