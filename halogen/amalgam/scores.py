"""Scores orderings of a test set, averages them over scramblings, and tests two systems against each other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

import numpy as np

from halogen.amalgam.batches import Array
from halogen.bench import metrics
from halogen.bench.distance import distance_from_tokens
from halogen.treebank.dsif_tree import Unit

SHUFFLES = 10_000


class Outcome(NamedTuple):
    """The scores of one output for one sentence."""

    distance: float
    exact: bool
    accuracy: float


@dataclass(slots=True)
class Gold:
    """A test sentence. One that has no tree fails in every system."""

    tokens: tuple[str, ...]
    tree: Unit | None
    _outcomes: dict[tuple[str, ...], Outcome] = field(default_factory=dict)

    def outcome(self, output: tuple[str, ...]) -> Outcome:
        """Remembered, since most scramblings end in the same output."""
        if output not in self._outcomes:
            distance = distance_from_tokens(self.tree, self.tokens, output) if self.tree else 1.0
            exact = bool(output) and output == self.tokens
            self._outcomes[output] = Outcome(distance, exact, metrics.string_accuracy(self.tokens, output))
        return self._outcomes[output]


class Run(NamedTuple):
    """One system's outputs for one scrambling of the test set."""

    outputs: list[tuple[str, ...]]
    seconds: float
    narrowed: int = 0


@dataclass(frozen=True, slots=True)
class Scores:
    """Means over the scramblings. BLEU runs from 0 to 1; the other scores are percentages."""

    distance: float
    exact: float
    bleu: float
    accuracy: float
    coverage: float
    ms: float
    """For each sentence."""
    scramblings: int
    narrowed: float
    """Constituents for which the exhaustive search had to drop states."""


def average(test: Sequence[Gold], runs: Iterable[Run]) -> tuple[Scores, Array]:
    """The mean scores, and each sentence's mean distance."""
    runs = list(runs)
    outcomes = np.array([list(map(Gold.outcome, test, run.outputs)) for run in runs])
    distance, exact, accuracy = (100 * outcomes.mean(axis=(0, 1))).tolist()
    references = [gold.tokens for gold in test]
    scores = Scores(
        distance,
        exact,
        fmean(metrics.bleu(references, run.outputs) for run in runs),
        accuracy,
        coverage=100 * fmean(bool(output) for run in runs for output in run.outputs),
        ms=1000 * fmean(run.seconds for run in runs) / len(test),
        scramblings=len(runs),
        narrowed=fmean(run.narrowed for run in runs),
    )
    return scores, outcomes[..., 0].mean(axis=0)


def p_value(first: Array, second: Array, seed: int) -> float:
    """A paired, two-sided approximate randomization test on two systems' scores for the same sentences."""
    differences = (first - second)[first != second]
    observed = abs(differences.sum()) - 1e-9
    random = np.random.default_rng(abs(seed))
    as_extreme = sum(
        abs(differences @ (2 * random.integers(2, size=len(differences)) - 1)) >= observed for _ in range(SHUFFLES)
    )
    return (int(as_extreme) + 1) / (SHUFFLES + 1)
