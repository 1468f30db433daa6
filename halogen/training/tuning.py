"""Tunes the feature weights: picks those under which the best of each N-best list scores highest."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU

from halogen.forest import Forest
from halogen.ranker.align import align
from halogen.ranker.search import Ranker
from halogen.ranker.shares import feature_values
from halogen.ranker.weights import NGRAM_ALONE, Weights
from halogen.treebank.tree import comparable

_LIST_SIZE = 16
_NGRAM = (0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0)
_LENGTH_PER_NGRAM = (0.0, 0.15, 0.3, 0.45, 0.6, 0.8, 1.0)
_CHOICES = (0.3, 0.4, 0.5, 0.65, 0.8, 1.0, 1.25, 1.5, 2.0)
_SHARPNESS = 8.0
"""Near ties count in part for each side, which smooths the objective."""
_BLEU = BLEU(tokenize="none", effective_order=True, force=True)


class Candidates(NamedTuple):
    """For each sentence of an N-best list, a row of feature values and a row of what BLEU and exact match count."""

    features: NDArray[np.float64]
    counts: NDArray[np.float64]


def weights_for(ngram: float, length_per_ngram: float, choices: float) -> Weights:
    """Order keeps a weight of one. Priors and unknown words stand to the n-gram model as in `--ranker ngram`."""
    return Weights(ngram, NGRAM_ALONE.unknown * ngram, round(length_per_ngram * ngram, 4), ngram or 1.0, 1.0, choices)


def candidates(ranker: Ranker, forest: Forest, reference: Sequence[str]) -> Candidates:
    """The forest's best sentences, measured against the right one."""
    scorer = ranker.scorer(forest)
    wanted = " ".join(map(comparable, reference))
    features, counts = [], []
    for ranked in ranker.best(forest, _LIST_SIZE):
        tokens = [token for word in ranked.words for token in word.tokens]
        if path := align(forest, tokens, scorer):
            said = " ".join(map(comparable, tokens))
            bleu = _BLEU.sentence_score(said, [wanted])
            features.append(feature_values(path, ranker.language_model, scorer))
            counts.append([*bleu.counts, *bleu.totals, bleu.sys_len, bleu.ref_len, said == wanted])
    return Candidates(np.array(features, float), np.array(counts, float))


def tune(lists: Sequence[Candidates], start: Weights) -> Weights:
    """The best weights on a grid, or `start` if none are better."""
    features = np.concatenate([each.features for each in lists])
    counts = np.concatenate([each.counts for each in lists])
    sizes = [len(each.features) for each in lists]
    starts = np.cumsum([0, *sizes[:-1]])

    def quality(weights: Weights) -> float:
        scores = features @ np.array(weights)
        odds = np.exp(_SHARPNESS * (scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)))
        totals = (odds / np.repeat(np.add.reduceat(odds, starts), sizes)) @ counts
        return round(_bleu(totals) + 0.5 * float(totals[10]) / len(lists), 6)

    grid = [weights_for(*point) for point in product(_NGRAM, _LENGTH_PER_NGRAM, _CHOICES)]
    return max([start, *grid], key=quality)


def _bleu(totals: NDArray[np.float64]) -> float:
    """Corpus BLEU from expected counts, which sacreBLEU does not take."""
    precisions = (totals[:4] + 1e-9) / (totals[4:8] + 1e-9)
    return float(np.exp(np.log(precisions).mean() + min(0.0, 1 - totals[9] / totals[8])))
