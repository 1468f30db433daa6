"""The choices feature: the learned probability of each outcome of a rule, given the tree."""

from collections.abc import Mapping, Sequence
from math import exp, log10

_DOUBT = 1e-4
"""The probability that every outcome keeps, however sure the model is."""


def outcome_names(rule: str, outcome: str) -> tuple[str, str]:
    """An outcome's score has two parts: one for this rule, and one that rules share."""
    return f"{rule} {outcome}", outcome


def outcome_columns(known: Mapping[str, int], rule: str, outcomes: Sequence[str]) -> list[list[int]] | None:
    """Where the network's scores for each outcome stand, or None if it has not learnt this decision."""
    try:
        return [[known[name] for name in outcome_names(rule, outcome)] for outcome in outcomes]
    except KeyError:
        return None


def log_softmax(scores: Sequence[float]) -> list[float]:
    """Log10 probabilities from the network's scores."""
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return [log10(each / total + _DOUBT) for each in odds]
