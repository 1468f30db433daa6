"""What a lesson teaches: the outcome of each decision and the order of each bag, on the path that says its sentence."""

import sys
from collections.abc import Iterable
from typing import NamedTuple

from halogen.forest import Forest
from halogen.ranker.align import Path, align
from halogen.ranker.description import Probe, Tree
from halogen.ranker.order import LARGEST_BAG, head_mask
from halogen.ranker.scorer import Scorer
from halogen.ranker.walk import ready_items
from halogen.ranker.weights import NGRAM_ALONE
from halogen.treebank.tree import comparable


class Choice(NamedTuple):
    """A decision, and the index of the outcome that the sentence takes."""

    probe: Probe
    rule: str
    outcomes: tuple[str, ...]
    taken: int


class Step(NamedTuple):
    """A point in a bag's order at which several items were ready, and the one that came next."""

    placed: int
    last: int
    ready: list[int]
    taken: int


class Ordering(NamedTuple):
    """A bag, and the steps of its order that were not forced."""

    mother: Probe
    items: list[Probe]
    head: int
    steps: list[Step]


class Example(NamedTuple):
    """An input's tree, as in `halogen.ranker.description.Tree`, and the right answers about it."""

    words: list[str]
    features: list[tuple[str, ...]]
    parents: list[int]
    choices: list[Choice]
    orderings: list[Ordering]


def example(forest: Forest, tokens: Iterable[str]) -> Example | None:
    """None if the forest lacks the sentence. Of several paths that say it, the priors pick one."""
    path = align(forest, list(tokens), Scorer(NGRAM_ALONE, None), comparable)
    if path is None:
        return None
    decided = [(node.decision, node.outcomes[index]) for node, index in path.choices if node.decision]
    tree = Tree([*(bag.mother for bag, _ in path.orders), *(decision.phrase for decision, _ in decided)])
    choices = [Choice(_shared(tree.decision(each)), each.rule, each.outcomes, taken) for each, taken in decided]
    features = [tuple(map(sys.intern, each)) for each in tree.features]
    return Example(tree.words, features, tree.parents, choices, _orderings(path, tree))


def _orderings(path: Path, tree: Tree) -> list[Ordering]:
    orderings = []
    for bag, order in path.orders:
        steps, placed, last = [], 0, -1
        for index in order:
            if len(ready := ready_items(bag, placed, len(order))) > 1:
                steps.append(Step(placed, last, ready, index))
            placed, last = placed | 1 << index, index
        if steps and len(order) <= LARGEST_BAG:
            items = [_shared(tree.daughter(daughter)) for daughter in bag.daughters]
            orderings.append(Ordering(_shared(tree.mother(bag.mother)), items, head_mask(bag), steps))
    return orderings


def _shared(probe: Probe) -> Probe:
    """Equal strings become one, which saves most of the memory that examples take."""
    return Probe(probe.node, tuple(map(sys.intern, probe.features)))
