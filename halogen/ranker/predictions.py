"""What a learned model says about one forest: all its decisions at once, and each bag when the search reaches it."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from halogen.forest import Alternatives, Bag
from halogen.phrase import Decision
from halogen.ranker import network
from halogen.ranker.choices import log_softmax, outcome_columns
from halogen.ranker.description import Probe, Tree
from halogen.ranker.model import Model
from halogen.ranker.network import Nodes, Sums, Values
from halogen.ranker.order import LARGEST_BAG, BagOrder, head_mask


class ForestPredictions:
    """Encodes the input's tree once, and reads every decision and bag off that encoding."""

    def __init__(self, model: Model, tree: Tree, decisions: Iterable[Decision]) -> None:
        self._model = model
        self._tree = tree
        self._encoded = network.encode(model.parameters, _nodes(model, tree))
        self._choices = self._decide(decisions)
        self._orders: dict[tuple[Probe, ...], BagOrder] = {}
        self._daughter = cache(tree.daughter)

    def choices(self, node: Alternatives) -> Sequence[float] | None:
        """The log10 probability of each option, if the model knows the decision."""
        scores = self._choices.get(node.decision) if node.decision else None
        return [scores[outcome] for outcome in node.outcomes] if scores else None

    def order(self, bag: Bag) -> BagOrder | None:
        """The order model for a bag, unless the bag is too large for it."""
        size = len(bag.items)
        if not 1 < size <= LARGEST_BAG:
            return None
        key = (self._tree.mother(bag.mother), *map(self._daughter, bag.daughters))
        if key not in self._orders:
            rows = self._rows(key)
            items = np.arange(size)
            pairs = (items[:, None], items[None, :])
            scores = network.pair_scores(self._model.parameters, rows[:1], rows[1:], np.zeros_like(items), pairs)
            self._orders[key] = BagOrder(scores.astype(np.float32).transpose(0, 2, 1).tolist(), head_mask(bag))
        return self._orders[key]

    def _decide(self, decisions: Iterable[Decision]) -> dict[Decision, list[float]]:
        alike: dict[tuple[Probe, tuple[str, ...]], list[Decision]] = {}
        columns: dict[tuple[str, tuple[str, ...]], list[list[int]] | None] = {}
        for decision in decisions:
            if decision[:2] not in columns:
                columns[decision[:2]] = outcome_columns(self._model.outcomes, *decision[:2])
            if columns[decision[:2]]:
                alike.setdefault((self._tree.decision(decision), decision.outcomes), []).append(decision)
        if not alike:
            return {}
        rows = self._rows([probe for probe, _ in alike])
        scores = network.outcome_scores(self._model.parameters, rows).astype(np.float32)
        choices = {}
        for row, same in enumerate(alike.values()):
            totals = [scores.item(row, own) + scores.item(row, shared) for own, shared in columns[same[0][:2]] or ()]
            choices.update(dict.fromkeys(same, log_softmax(totals)))
        return choices

    def _rows(self, probes: Sequence[Probe]) -> Values:
        features = Sums.of([self._model.feature_numbers(probe.features) for probe in probes])
        nodes = np.array([probe.node for probe in probes])
        return network.probe(self._model.parameters, self._encoded, nodes, features)


def families(parents: Sequence[int]) -> Sums:
    """Each node with its daughters, given each node's parent."""
    groups = [[node] for node in range(len(parents))]
    for node, parent in enumerate(parents):
        if parent != node:
            groups[parent].append(node)
    return Sums.of(groups, 0.5)


def _nodes(model: Model, tree: Tree) -> Nodes:
    return Nodes(
        features=Sums.of(model.node_numbers(tree.words, tree.features)),
        vectors=model.vectors([model.word_number(word) for word in tree.words]),
        parents=np.array(tree.parents),
        families=families(tree.parents),
        trees=Sums.of([range(len(tree.words))], 1.0),
        tree_of=np.zeros(len(tree.words), np.intp),
    )
