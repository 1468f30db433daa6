"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman 1998), with pruning by count as in KenLM's lmplz."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from halogen.lm_training.corpus import START
from halogen.lm_training.counts import Integers, Ngrams

Floats = NDArray[np.float64]

# For counts of 0, 1, 2, and 3 or more, where the text is too small or too regular to estimate them from.
_DEFAULT_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


class Level(NamedTuple):
    """One order of a model. The arrays run parallel to those of `ngrams`."""

    ngrams: Ngrams
    kept: NDArray[np.bool_]
    probability: Floats
    backoff: Floats
    has_default_discounts: bool


def estimate(orders: Sequence[Ngrams], prune: Sequence[int] = (0,)) -> list[Level]:
    """Smooth the counts, and drop the n-grams seen at most `prune[n - 1]` times.

    The last threshold holds for all higher orders. The first is 0, and none is below the one before, so that the
    parts of a kept n-gram are kept too.
    """
    levels: list[Level] = []
    lower = np.array([1 / (len(orders[0].last) - 1)])  # uniform over all words but <s>
    for n, ngrams in enumerate(orders):
        counts = _adjusted_counts(orders, n)
        discounts = _discounts(counts)
        kept = (ngrams.occurrences > prune[min(n, len(prune) - 1)]) | (n == 0)
        discounted = (counts - np.take(discounts or _DEFAULT_DISCOUNTS, counts, mode="clip")) * kept

        # What is discounted or pruned from a context's n-grams goes to the order below.
        total = np.maximum(np.bincount(ngrams.context, counts, minlength=len(lower)), 1)
        backoff = 1 - np.bincount(ngrams.context, discounted, minlength=len(lower)) / total
        lower = discounted / total[ngrams.context] + backoff[ngrams.context] * lower[ngrams.suffix]

        if levels:
            levels[-1] = levels[-1]._replace(backoff=backoff)
        levels.append(Level(ngrams, kept, lower, np.ones_like(lower), discounts is None))
    return levels


def _adjusted_counts(orders: Sequence[Ngrams], n: int) -> Integers:
    """Below the top order, an n-gram counts once for each distinct word before it, unless it opens a sentence."""
    ngrams = orders[n]
    if n == len(orders) - 1:
        return ngrams.occurrences
    predecessors = np.bincount(orders[n + 1].suffix, minlength=len(ngrams.last))
    return np.where(ngrams.first == START, ngrams.occurrences, predecessors) if n else predecessors


def _discounts(counts: Integers) -> tuple[float, ...] | None:
    """What to take off counts of 0, 1, 2, and 3 or more; None if the counts of counts give no valid estimate."""
    having = np.bincount(np.minimum(counts, 5), minlength=5).tolist()
    if not all(having[1:4]):
        return None
    ratio = having[1] / (having[1] + 2 * having[2])
    discounts = [k - (k + 1) * ratio * having[k + 1] / having[k] for k in (1, 2, 3)]
    return (0.0, *discounts) if min(discounts) > 0 else None
