"""Examples as arrays, many at a time."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from halogen.ranker import order
from halogen.ranker.choices import outcome_columns
from halogen.ranker.description import Probe
from halogen.ranker.model import Model
from halogen.ranker.network import CHANNELS, Indexes, Nodes, Sums
from halogen.ranker.predictions import families
from halogen.training.examples import Choice, Example, Ordering


class Probes(NamedTuple):
    """The arguments of `network.probe`."""

    nodes: Indexes
    features: Sums


class Questions(NamedTuple):
    """Each question is a run of candidates, of which one is right. `scores` adds up the network's output for each."""

    scores: Sums
    bounds: Indexes
    right: Indexes


class Batch(NamedTuple):
    """The features are numbered by their place in `rows`, the rows of the model's table that this batch uses."""

    rows: Indexes
    nodes: Nodes
    words: Indexes
    probes: Probes
    decisions: Indexes
    mothers: Indexes
    items: Indexes
    bag_of: Indexes
    pairs: tuple[Indexes, ...]
    choices: Questions
    steps: Questions


def batch(examples: Sequence[Example], model: Model) -> Batch:
    """The word vectors of its nodes are left out, to save memory: `words` gives their rows."""
    builder = _Builder(model)
    for example in examples:
        builder.add(example)
    return builder.finish()


class _QuestionList:
    def __init__(self) -> None:
        self._candidates: list[list[int]] = []
        self._bounds = [0]
        self._right: list[int] = []

    def add(self, candidates: list[list[int]], right: int) -> None:
        self._right.append(self._bounds[-1] + right)
        self._candidates += candidates
        self._bounds.append(len(self._candidates))

    def finish(self) -> Questions:
        return Questions(Sums.of(self._candidates), _array(self._bounds), _array(self._right))


class _Builder:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._nodes: list[list[int]] = []
        self._words: list[int] = []
        self._parents: list[int] = []
        self._trees: list[range] = []
        self._probes: list[tuple[int, list[int]]] = []
        self._decisions: list[int] = []
        self._mothers: list[int] = []
        self._bags: list[list[int]] = []
        self._pair_count = 0
        self._choices, self._steps = _QuestionList(), _QuestionList()

    def add(self, example: Example) -> None:
        first = len(self._nodes)
        self._nodes += self._model.node_numbers(example.words, example.features)
        self._words += map(self._model.word_number, example.words)
        self._parents += [first + parent for parent in example.parents]
        self._trees.append(range(first, len(self._nodes)))
        for choice in example.choices:
            self._add_choice(choice)
        for ordering in example.orderings:
            self._add_ordering(ordering)

    def _probe(self, probe: Probe) -> int:
        self._probes.append((self._trees[-1].start + probe.node, self._model.feature_numbers(probe.features)))
        return len(self._probes) - 1

    def _add_choice(self, choice: Choice) -> None:
        if columns := outcome_columns(self._model.outcomes, choice.rule, choice.outcomes):
            row = len(self._decisions) * len(self._model.outcomes)
            self._decisions.append(self._probe(choice.probe))
            self._choices.add([[row + column for column in each] for each in columns], choice.taken)

    def _add_ordering(self, ordering: Ordering) -> None:
        self._mothers.append(self._probe(ordering.mother))
        self._bags.append([self._probe(item) for item in ordering.items])
        size = len(ordering.items)
        for placed, last, ready, taken in ordering.steps:
            candidates = []
            for candidate in ready:
                row = self._pair_count + candidate * size
                terms = order.terms(size, ordering.head, placed, last, candidate)
                candidates.append([(row + other) * CHANNELS + channel for other, channel in terms])
            self._steps.add(candidates, ready.index(taken))
        self._pair_count += size * size

    def finish(self) -> Batch:
        of_nodes, of_probes = Sums.of(self._nodes), Sums.of([features for _, features in self._probes])
        rows, members = np.unique(np.concatenate([of_nodes.members, of_probes.members]), return_inverse=True)
        nodes = Nodes(
            features=of_nodes._replace(members=members[: len(of_nodes.members)]),
            vectors=np.zeros(0, np.float32),
            parents=_array(self._parents),
            families=families(self._parents),
            trees=Sums.of(self._trees, 1.0),
            tree_of=_array([number for number, tree in enumerate(self._trees) for _ in tree]),
        )
        sizes = [len(bag) for bag in self._bags]
        bags = [range(end - size, end) for size, end in zip(sizes, np.cumsum(sizes), strict=True)]
        probes = _array([node for node, _ in self._probes])
        return Batch(
            rows=rows,
            nodes=nodes,
            words=_array(self._words),
            probes=Probes(probes, of_probes._replace(members=members[len(of_nodes.members) :])),
            decisions=_array(self._decisions),
            mothers=_array(self._mothers),
            items=_array(list(chain(*self._bags))),
            bag_of=_array([number for number, bag in enumerate(bags) for _ in bag]),
            pairs=(
                _array([item for bag in bags for item in bag for _ in bag]),
                _array([other for bag in bags for _ in bag for other in bag]),
            ),
            choices=self._choices.finish(),
            steps=self._steps.finish(),
        )


def _array(numbers: Sequence[int]) -> Indexes:
    return np.array(numbers, np.intp)
