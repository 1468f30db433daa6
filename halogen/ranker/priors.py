"""The priors feature: the weights that rules, inputs and concepts give their alternatives.

Where a learned model knows a rule's decision, its probabilities take the place of the rule's own.
"""

from halogen.forest import Alternatives


def weighted_priors(node: Alternatives, weight: float) -> list[float]:
    """The feature's share of the score of each option."""
    return [weight * prior for prior in node.priors]
