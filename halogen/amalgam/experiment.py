"""Trains Amalgam's models on one treebank, and has them order the scrambled trees of another."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from halogen.amalgam import search
from halogen.amalgam.batches import Array, Batch, pack
from halogen.amalgam.features import Codebook
from halogen.amalgam.models import SplitModel
from halogen.amalgam.scores import Gold, Run, Scores, average, p_value
from halogen.amalgam.systems import OURS, RANDOM, System
from halogen.bench import trials
from halogen.errors import HalogenError
from halogen.parallel import ordered_map
from halogen.realizer import Realizer
from halogen.treebank import dsif
from halogen.treebank.dsif_tree import Unit
from halogen.treebank.inputs import Conversion, Entry
from halogen.treebank.levels import ORDER_LEVEL
from halogen.treebank.tree import comparable

_MOST_DAUGHTERS = 100
"""T7 asks a question for each pair of daughters, so its memory grows as their square."""


class Comparison(NamedTuple):
    """Each system's scores on one test set, and for each pair the chance of so large a difference in distance."""

    training_sentences: int
    test_sentences: int
    scores: dict[str, Scores]
    p_values: dict[tuple[str, str], float]


class Experiment:
    """`errors` has the trees that could not be used: left out in training, and failures in the test."""

    def __init__(self, training: Sequence[Entry], test: Sequence[Entry], size: int, seed: int) -> None:
        self.errors: list[str] = []
        self._seed = seed
        self._entries = list(test)
        sample = Random(seed).sample(training, size) if len(training) > size else training
        trees = [tree for tree in map(self._tree, sample) if tree]
        self._training_sentences = len(trees)
        self._codebook = Codebook(trees)
        self._training = pack(trees, self._codebook)
        if not self._training:
            raise HalogenError("there is no sentence of two words or more to train on")
        self._test = [Gold(tuple(map(comparable, entry.tokens)), self._tree(entry)) for entry in test]
        self._batches = pack([gold.tree for gold in self._test if gold.tree], self._codebook)
        self._models: dict[str, SplitModel] = {}

    def _tree(self, entry: Entry) -> Unit | None:
        try:
            if entry.tree is None:
                raise entry.error or HalogenError("malformed tree")
            tree = dsif.reference(entry.tree)
            if any(len(unit.daughters) >= _MOST_DAUGHTERS for unit in tree.units()):
                raise HalogenError(f"a constituent's number of daughters exceeds the limit of {_MOST_DAUGHTERS}")
        except HalogenError as error:
            self.errors.append(str(error.at(entry.place)))
            return None
        return tree

    def compare(
        self, systems: Iterable[System], realizer: Realizer | None, scramblings: int | None = None, jobs: int = 1
    ) -> Comparison:
        """`realizer` stands for our own system. `scramblings` overrides the number for each of the others."""
        scores, distances = {}, {}
        for system in systems:
            if realizer and system.model == OURS:
                runs: Iterable[Run] = [self._realized(realizer, system.iocc, jobs)]
            else:
                runs = self._runs(system, scramblings or system.scramblings)
            scores[system.name], distances[system.name] = average(self._test, runs)
        p_values = {(a, b): p_value(distances[a], distances[b], self._seed) for a, b in combinations(scores, 2)}
        return Comparison(self._training_sentences, len(self._test), scores, p_values)

    def _runs(self, system: System, scramblings: int) -> Iterator[Run]:
        if system.model != RANDOM and system.model not in self._models:
            self._models[system.model] = SplitModel(system.model, self._training, self._codebook)
        random = np.random.default_rng(abs(self._seed))
        for _ in range(scramblings):
            started = time.perf_counter()
            orders: dict[Unit, list[int]] = {}
            narrowed = 0
            for batch in self._batches:
                scrambling = random.random((len(batch.units), batch.size)).argsort(axis=1)
                order, dropped = self._ordered(system, batch, scrambling)
                orders.update(zip(batch.units, order.tolist(), strict=True))
                narrowed += dropped
            outputs = [tuple(_spelt(gold.tree, gold.tokens, orders)) if gold.tree else () for gold in self._test]
            yield Run(outputs, time.perf_counter() - started, narrowed)

    def _ordered(self, system: System, batch: Batch, scrambling: Array) -> tuple[Array, int]:
        if system.model == RANDOM:
            return scrambling, 0
        find = search.greedy if system.search == "greedy" else search.exhaustive
        found = find(self._models[system.model], batch.permuted(scrambling), system.iocc)
        return np.take_along_axis(scrambling, found.order, axis=1), int(found.narrowed.sum())

    def _realized(self, realizer: Realizer, iocc: bool, jobs: int) -> Run:
        """What `halogen bench --level order` scores."""
        level = trials.Experiment(Conversion(ORDER_LEVEL, self._seed, iocc), realizer, self._entries)
        done = list(ordered_map(level.trial, range(len(self._entries)), min(jobs, len(self._entries))))
        self.errors += [trial.error for trial in done if trial.error]
        return Run([tuple(trial.output) for trial in done], sum(trial.seconds for trial in done))


def _spelt(unit: Unit, tokens: Sequence[str], orders: dict[Unit, list[int]]) -> list[str]:
    if not unit.daughters:
        return [tokens[unit.position]]
    members = unit.members()
    parts = (
        [tokens[unit.position]] if members[i] is unit else _spelt(members[i], tokens, orders) for i in orders[unit]
    )
    return [token for part in parts for token in part]
