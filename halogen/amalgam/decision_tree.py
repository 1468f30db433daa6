"""A decision tree with a probability distribution at each leaf."""

from typing import Any

import numpy as np

from halogen.amalgam.batches import Array
from halogen.errors import HalogenError

_SMALLEST_LEAF = 10
_PRIOR_WEIGHT = 30.0


def classifier_type() -> Any:
    """scikit-learn's tree, which only this package needs."""
    try:
        from sklearn.tree import DecisionTreeClassifier
    except ImportError:
        raise HalogenError("Amalgam's models need scikit-learn: pip install 'halogen-realizer[train]'") from None
    return DecisionTreeClassifier


class ProbabilisticTree:
    """Estimates P(outcome | features), for outcomes from 0 up to `outcomes`, and never gives zero."""

    def __init__(self, features: Array, targets: Array, outcomes: int) -> None:
        classifier = classifier_type()(criterion="entropy", min_samples_leaf=_SMALLEST_LEAF, random_state=0)
        self._classifier = classifier.fit(np.asfortranarray(features, np.float32), targets)
        self._log_probabilities = np.log(self._smoothed(outcomes))

    def _smoothed(self, outcomes: int) -> Array:
        """Each node's counts, with its parent's distribution as a Dirichlet prior."""
        tree = self._classifier.tree_
        counts = np.zeros((tree.node_count, outcomes))
        counts[:, self._classifier.classes_] = tree.value[:, 0] * tree.n_node_samples[:, None]
        distributions = np.empty_like(counts)
        nodes, priors = np.array([0]), np.full((1, outcomes), 1 / outcomes)
        while len(nodes):
            totals = tree.n_node_samples[nodes, None] + _PRIOR_WEIGHT
            distributions[nodes] = (counts[nodes] + _PRIOR_WEIGHT * priors) / totals
            parents = nodes[tree.children_left[nodes] >= 0]
            nodes = np.concatenate([tree.children_left[parents], tree.children_right[parents]])
            priors = np.tile(distributions[parents], (2, 1))
        return distributions

    def log_probability(self, features: Array, targets: Array | int) -> Array:
        leaves = self._classifier.apply(np.ascontiguousarray(features, np.float32), check_input=False)
        found: Array = self._log_probabilities[leaves, targets]
        return found
