"""The priors feature: the weights that rules, inputs and concepts give their alternatives."""

from halogen.forest import Alternatives


def weighted_priors(node: Alternatives, weight: float) -> list[float]:
    """The feature's share of the score of each option."""
    return [weight * prior for prior in node.priors]
