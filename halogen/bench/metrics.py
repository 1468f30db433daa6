"""Scores for regenerated sentences. Both sides are lists of tokens, already in their comparable form."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from sacrebleu.metrics import BLEU

Tokens: TypeAlias = Sequence[str]

_RESAMPLES = 1000
_BLEU = BLEU(tokenize="none", force=True)
# Only the counts of a sentence's score are used; the effective order merely keeps sacreBLEU from warning.
_SENTENCE_BLEU = BLEU(tokenize="none", force=True, effective_order=True)


def _edit_distance(reference: Tokens, output: Tokens) -> int:
    """The fewest insertions, deletions and substitutions that turn one into the other."""
    if reference == output:
        return 0
    row = list(range(len(output) + 1))
    for i, wanted in enumerate(reference, 1):
        diagonal, row[0] = row[0], i
        for j, found in enumerate(output, 1):
            diagonal, row[j] = row[j], min(row[j] + 1, row[j - 1] + 1, diagonal + (wanted != found))
    return row[-1]


def string_accuracy(reference: Tokens, output: Tokens) -> float:
    """NIST's simple string accuracy: 1 less the edits for each reference token. It can fall below 0."""
    return 1 - _edit_distance(reference, output) / len(reference) if reference else 0.0


def bleu(references: Sequence[Tokens], outputs: Sequence[Tokens]) -> float:
    """Corpus BLEU-4, from 0 to 1."""
    score = _BLEU.corpus_score([" ".join(tokens) for tokens in outputs], [[" ".join(tokens) for tokens in references]])
    return min(1.0, float(score.score) / 100)


def bleu_interval(references: Sequence[Tokens], outputs: Sequence[Tokens], seed: int) -> tuple[float, float]:
    """The 95% bootstrap interval of corpus BLEU."""
    scores = [
        _SENTENCE_BLEU.sentence_score(" ".join(output), [" ".join(reference)])
        for reference, output in zip(references, outputs, strict=True)
    ]
    counts = np.array([[*score.counts, *score.totals, score.sys_len, score.ref_len] for score in scores])
    return _interval(
        [
            min(1.0, BLEU.compute_bleu(sums[:4], sums[4:8], sums[8], sums[9], smooth_method="exp").score / 100)
            for sums in _resampled_sums(counts, seed)
        ]
    )


def mean_interval(values: Sequence[float], seed: int) -> tuple[float, float]:
    """The 95% bootstrap interval of a mean."""
    return _interval([sums[0] / len(values) for sums in _resampled_sums(np.array(values, float)[:, None], seed)])


def _resampled_sums(rows: np.ndarray, seed: int) -> list[list[int]]:
    random = np.random.default_rng(abs(seed))
    return [rows[random.integers(len(rows), size=len(rows))].sum(axis=0).tolist() for _ in range(_RESAMPLES)]


def _interval(samples: list[float]) -> tuple[float, float]:
    low, high = np.percentile(samples, [2.5, 97.5])
    return float(low), float(high)
