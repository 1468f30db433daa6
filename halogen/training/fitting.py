"""Fits the network to examples, by Adam on the likelihood of the right answers."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from halogen.ranker import network
from halogen.ranker.choices import outcome_names
from halogen.ranker.description import word_features
from halogen.ranker.model import Model, numbered
from halogen.ranker.network import Sums
from halogen.training.batches import Batch, Questions, batch
from halogen.training.examples import Example
from halogen.training.gradients import Matrix, Variable, backpropagate, sparse
from halogen.training.vectors import WordVectors

WIDTH = 160
_BATCH = 24
_FEWEST_BATCHES = 40
_RATE, _FEATURE_RATE = 0.0024, 0.016
_DECAY = 0.1
_DROPOUT = 0.25
_RARITY = 250
"""A feature that is seen this often is hidden half the time, so that the model learns to do without rare ones."""
_MOST_FEATURES = 20_000
_MIN_COUNT = 3
_MIN_DECISIONS = 30
"""A rule that fires less often than this is left to its priors."""


class Fit(NamedTuple):
    """How well a model answers questions of one kind."""

    questions: int = 0
    right: int = 0
    loss: float = 0.0


def fit(
    examples: Sequence[Example],
    vectors: WordVectors,
    epochs: int,
    rng: np.random.Generator,
    report: Callable[[str], None],
) -> Model:
    """A model whose weights are yet to be set. `report` gets a line after each epoch."""
    examples = [each for each in examples if each.choices or each.orderings]
    counts = dict(_feature_counts(examples).most_common(_MOST_FEATURES))
    counts = {"": 10**9} | {name: count for name, count in counts.items() if count >= _MIN_COUNT}
    model = Model(numbered(counts), numbered(_outcomes(examples)), numbered(vectors.words), vectors.vectors)
    model.parameters = initial_parameters(model, WIDTH, rng)
    size = max(1, min(_BATCH, len(examples) // _FEWEST_BATCHES))
    shuffled = [examples[index] for index in rng.permutation(len(examples))]
    starts = tqdm(range(0, len(shuffled), size), desc="batching", leave=False, disable=None)
    batches = [batch(shuffled[start : start + size], model) for start in starts]
    noise = _Noise(np.array(list(counts.values()), np.float32), rng)
    # Once a block this large is freed, glibc keeps freed memory for reuse. Otherwise page faults double the time.
    np.empty(32_000_000, np.uint8)
    optimizer = _Adam(model, epochs * len(batches))
    for epoch in range(1, epochs + 1):
        fits = []
        for index in tqdm(rng.permutation(len(batches)), f"epoch {epoch}", leave=False, disable=None):
            slopes, batch_fit = gradients(model, noise.hide_features(batches[index]), noise.dropout)
            optimizer.step(slopes, batches[index].rows)
            fits.append(batch_fit)
        report(f"in epoch {epoch} of {epochs}, {_summary(fits)}")
    return model


def evaluate(model: Model, examples: Sequence[Example]) -> str:
    """How well the model predicts the choices and the steps of orders."""
    starts = range(0, len(examples), _BATCH)
    return _summary([gradients(model, batch(examples[start : start + _BATCH], model))[1] for start in starts])


def _summary(fits: Sequence[dict[str, Fit]]) -> str:
    parts = []
    for name in fits[0] if fits else ():
        questions, right, loss = np.sum([each[name] for each in fits], axis=0)
        if questions:
            parts.append(f"{name} {right / questions:.2%} right (loss {loss / questions:.4f})")
    return ", ".join(parts) or "nothing to predict"


def initial_parameters(model: Model, width: int, rng: np.random.Generator) -> dict[str, Matrix]:
    """Small random values."""
    parameters = {}
    for name, shape in network.shapes(
        width, len(model.features), model.word_vectors.shape[1], len(model.outcomes)
    ).items():
        deviation = 0.0 if "bias" in name else 0.05 if name == "features" else 0.5 / (shape[0] or 1) ** 0.5
        parameters[name] = rng.standard_normal(shape, np.float32) * np.float32(deviation)
    return parameters


def gradients(
    model: Model, batch: Batch, dropout: Callable[[Variable], Variable] = lambda rows: rows
) -> tuple[dict[str, Matrix], dict[str, Fit]]:
    """The gradient of the loss for each parameter (of `features`, only the batch's rows), and the fit."""
    tape: list[Variable] = []
    values = model.parameters | {"features": model.parameters["features"][batch.rows]}
    p = {name: Variable(value, tape) for name, value in values.items()}
    encoded = network.encode(p, batch.nodes._replace(vectors=model.vectors(batch.words)), dropout)
    rows = network.probe(p, encoded, *batch.probes)
    outcomes = network.outcome_scores(p, rows[batch.decisions])
    pairs = network.pair_scores(p, rows[batch.mothers], rows[batch.items], batch.bag_of, batch.pairs)
    fits = {"choices": _answer(batch.choices, outcomes), "order": _answer(batch.steps, pairs)}
    backpropagate(tape)
    return {name: variable.gradient for name, variable in p.items() if variable.gradient is not None}, fits


def _answer(questions: Questions, output: Variable) -> Fit:
    """Takes a softmax over each question's candidates, and gives the output its gradient."""
    if not len(questions.right):
        return Fit()
    sums = sparse(questions.scores, output.value.size)
    scores = sums @ output.value.ravel()
    starts, sizes = questions.bounds[:-1], np.diff(questions.bounds)
    scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
    # The floor keeps out denormal numbers, which slow every product that they enter.
    odds = np.exp(np.maximum(scores, -25))
    totals = np.add.reduceat(odds, starts)
    errors = odds / np.repeat(totals, sizes)
    errors[questions.right] -= 1
    output.gradient = (sums.T @ errors).reshape(output.value.shape)
    of_right = scores[questions.right]
    return Fit(len(starts), int((of_right == 0).sum()), float((np.log(totals) - of_right).sum()))


def _feature_counts(examples: Sequence[Example]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for example in examples:
        probes = [choice.probe for choice in example.choices]
        probes += [probe for ordering in example.orderings for probe in (ordering.mother, *ordering.items)]
        counts.update(chain(*example.features, *map(word_features, example.words), *(each.features for each in probes)))
    return counts


def _outcomes(examples: Sequence[Example]) -> list[str]:
    counts = Counter((choice.rule, choice.outcomes) for example in examples for choice in example.choices)
    frequent = [decision for decision, count in counts.items() if count >= _MIN_DECISIONS]
    return sorted({name for rule, outcomes in frequent for each in outcomes for name in outcome_names(rule, each)})


class _Noise:
    def __init__(self, counts: Matrix, rng: np.random.Generator) -> None:
        self._hidden = _RARITY / (_RARITY + counts)
        self._rng = rng

    def hide_features(self, batch: Batch) -> Batch:
        features: Sums = batch.nodes.features
        shown = self._rng.random(len(features.members), np.float32) >= self._hidden[batch.rows][features.members]
        return batch._replace(nodes=batch.nodes._replace(features=features._replace(weights=shown.astype(np.float32))))

    def dropout(self, rows: Variable) -> Variable:
        kept = self._rng.random(rows.value.shape, np.float32) >= _DROPOUT
        return rows * (kept * np.float32(1 / (1 - _DROPOUT)))


class _Adam:
    """With decoupled weight decay, and a rate that warms up and then falls to zero.

    Only the rows of `features` that a batch uses move. They have no momentum, and one variance for each row.
    """

    def __init__(self, model: Model, steps: int) -> None:
        self._parameters = model.parameters
        self._steps = steps
        self._step = 0
        dense = {name: values for name, values in model.parameters.items() if name != "features"}
        self._moments = {name: (np.zeros_like(values), np.zeros_like(values)) for name, values in dense.items()}
        self._row_variances = np.zeros(len(model.features), np.float32)

    def step(self, gradients: dict[str, Matrix], rows: network.Indexes) -> None:
        self._step += 1
        pace = min(self._step / (0.03 * self._steps), 1 - (self._step - 1) / self._steps)
        for name, gradient in gradients.items():
            if name == "features":
                self._move_rows(rows, gradient, pace * _FEATURE_RATE)
            else:
                self._move(name, gradient, pace * _RATE)

    def _move(self, name: str, gradient: Matrix, rate: float) -> None:
        mean, variance = self._moments[name]
        mean += 0.1 * (gradient - mean) + 1e-12
        variance += 0.01 * (gradient * gradient - variance) + 1e-12
        self._parameters[name] *= 1 - rate * _DECAY
        self._parameters[name] -= rate * (1 - 0.99**self._step) ** 0.5 * mean / (np.sqrt(variance) + 1e-4)

    def _move_rows(self, rows: network.Indexes, gradient: Matrix, rate: float) -> None:
        variances = self._row_variances[rows] = 0.99 * self._row_variances[rows] + 0.01 * (gradient**2).mean(axis=1)
        # The constant makes a rare row's steps follow the size of its error, where Adam's would all be alike.
        self._parameters["features"][rows] -= gradient * (rate / (np.sqrt(variances) + 0.02))[:, None]
