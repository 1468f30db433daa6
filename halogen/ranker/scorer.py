"""Joins the features that score a forest's structure, as opposed to its words: priors, choices and order."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from halogen.forest import Alternatives, Bag
from halogen.ranker.priors import weighted_priors
from halogen.ranker.weights import Weights

NextDaughter: TypeAlias = Callable[[int, int, Sequence[int]], Sequence[float]]
"""From the mask of a bag's placed items, the last of them (or -1) and those that may come next: each one's log10."""


class Predictions(Protocol):
    """What a learned model says about one forest."""

    def choices(self, node: Alternatives) -> Sequence[float] | None:
        """The log10 probability of each option, if the model knows the decision."""

    def order(self, bag: Bag) -> NextDaughter | None:
        """The order model for a bag, unless the bag is too large for it."""


class Scorer:
    """The weighted scores of the options and orders of one forest."""

    def __init__(self, weights: Weights, predictions: Predictions | None) -> None:
        self.weights = weights
        self.predictions = predictions

    def options(self, node: Alternatives) -> list[float]:
        """What taking each option adds to a score."""
        scores = weighted_priors(node, self.weights.priors)
        if choices := self.choices(node):
            return [score + self.weights.choices * choice for score, choice in zip(scores, choices, strict=True)]
        return scores

    def choices(self, node: Alternatives) -> Sequence[float] | None:
        """The unweighted learned scores of the options, or None if there are none."""
        return self.predictions.choices(node) if self.predictions and self.weights.choices else None

    def order(self, bag: Bag) -> NextDaughter | None:
        """The unweighted order model for a bag, or None if all its orders score alike."""
        return self.predictions.order(bag) if self.predictions and self.weights.order else None
