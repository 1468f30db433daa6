"""How much each feature counts in a score."""

from typing import NamedTuple


class Weights(NamedTuple):
    """A score is the sum of each weight times its feature. Probabilities enter as log10."""

    ngram: float = 1.0
    unknown: float = -7.0
    length: float = 0.5
    priors: float = 1.0
    order: float = 0.0
    choices: float = 0.0


NGRAM_ALONE = Weights()
"""The weights without a learned model. A learned model brings its own."""

PHRASES, DEPENDENCIES = "phrases", "dependencies"
"""The two kinds of input, each with a learned model and weights of its own."""
