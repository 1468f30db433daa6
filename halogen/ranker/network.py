"""The network under the learned features: an encoder of the input's tree, and a head for choices and one for order.

It uses only `@`, `+`, indexing and `clip`, so training runs this same code on values that record their gradients.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Values: TypeAlias = Any
"""A matrix with one row for each node, probe or pair: a numpy array, or training's stand-in for one."""
Parameters: TypeAlias = Mapping[str, Values]
Indexes: TypeAlias = NDArray[np.intp]

LAYERS = 2
CHANNELS = 6
"""The scores of a pair of daughters; see `halogen.ranker.order`."""


class Sums(NamedTuple):
    """A sparse matrix. Row i of `sums @ values` adds up the rows `members[bounds[i]:bounds[i + 1]]`, with weights."""

    members: Indexes
    bounds: Indexes
    weights: NDArray[np.float32] | None = None

    @classmethod
    def of(cls, groups: Sequence[Sequence[int]], power: float = 0.0) -> "Sums":
        """Sums of groups, none empty, each divided by its size to this power."""
        sizes = [len(group) for group in groups]
        weights = np.repeat(np.array(sizes, np.float32) ** -power, sizes) if power else None
        return cls(np.array(list(chain(*groups)), np.intp), np.array([0, *accumulate(sizes)], np.intp), weights)

    def __matmul__(self, values: Values) -> Values:
        if not isinstance(values, np.ndarray):
            return NotImplemented
        rows = values[self.members]
        return np.add.reduceat(rows if self.weights is None else rows * self.weights[:, None], self.bounds[:-1])


class Nodes(NamedTuple):
    """The nodes of one or more trees. A node's family is itself and its daughters."""

    features: Sums
    vectors: NDArray[np.float32]
    parents: Indexes
    families: Sums
    trees: Sums
    tree_of: Indexes


def shapes(width: int, features: int, vector_size: int, outcomes: int) -> dict[str, tuple[int, int]]:
    """The name and shape of every parameter."""
    square = [f"{part}{layer}" for layer in range(LAYERS) for part in ("self", "parent", "family", "tree")]
    square += ["probe", "choice", "next", "other", "mother"]
    biases = [f"bias{layer}" for layer in range(LAYERS)] + ["choice_bias", "pair_bias"]
    return {
        "features": (features, width),
        "vectors": (vector_size, width),
        **dict.fromkeys(square, (width, width)),
        **dict.fromkeys(biases, (1, width)),
        "outcomes": (width, outcomes),
        "channels": (width, CHANNELS),
    }


def encode(p: Parameters, nodes: Nodes, dropout: Callable[[Values], Values] = lambda rows: rows) -> Values:
    """A row for each node. In each layer, a node hears from its parent, its family and its whole tree."""
    rows = dropout((nodes.features @ p["features"] + nodes.vectors @ p["vectors"]).clip(0))
    for layer in range(LAYERS):
        near = rows @ p[f"self{layer}"] + rows[nodes.parents] @ p[f"parent{layer}"]
        far = (nodes.trees @ rows) @ p[f"tree{layer}"] + p[f"bias{layer}"]
        rows = rows + (near + (nodes.families @ rows) @ p[f"family{layer}"] + far[nodes.tree_of]).clip(0)
    return dropout(rows) @ p["probe"]


def probe(p: Parameters, encoded: Values, nodes: Indexes, features: Sums) -> Values:
    """A row for each probe."""
    return (encoded[nodes] + features @ p["features"]).clip(0)


def outcome_scores(p: Parameters, decisions: Values) -> Values:
    """For each decision's probe, a score for every outcome that the model knows."""
    return (decisions @ p["choice"] + p["choice_bias"]).clip(0) @ p["outcomes"]


def pair_scores(p: Parameters, mothers: Values, items: Values, bag_of: Indexes, pairs: tuple[Indexes, ...]) -> Values:
    """The channels of each pair of items of one bag: the item that may come next, and another."""
    as_next = items @ p["next"] + (mothers @ p["mother"] + p["pair_bias"])[bag_of]
    return (as_next[pairs[0]] + (items @ p["other"])[pairs[1]]).clip(0) @ p["channels"]
