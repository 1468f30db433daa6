"""From treebanks to a model file: collect examples, fit the network, tune the weights."""

import gc
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from halogen.errors import HalogenError
from halogen.forest import Forest
from halogen.parallel import ordered_map
from halogen.ranker.model import Model, save
from halogen.ranker.ngram import language_model
from halogen.ranker.search import Ranker
from halogen.realizer import Realizer, pipeline_of
from halogen.training import fitting, tuning
from halogen.training.examples import Example, example
from halogen.training.lessons import Lesson, is_usable, lessons
from halogen.training.vectors import NO_VECTORS, WordVectors, word_vectors
from halogen.treebank.inputs import Entry, read_entries
from halogen.treebank.penn import find_files

_HELD_OUT = 0.05
_MOST_DEV_TREES = 900
_FEWEST_TO_TUNE = 50
_START_NGRAM = 0.5
_FOREIGN = 0.2
"""If the n-gram model lacks this share of a treebank's words, it is for another language."""

Found = TypeVar("Found")
Report = Callable[[str], None]


@dataclass(frozen=True)
class Settings:
    """Without `dev` treebanks, a share of the training trees is held out. `texts` are for word vectors."""

    dev: Sequence[str]
    texts: Sequence[Path]
    lm: Sequence[str]
    grammar: Sequence[str]
    epochs: int
    seed: int
    jobs: int


def train(treebanks: Sequence[str], output: Path, settings: Settings, report: Report) -> None:
    """Writes the model, and passes `report` a line about each step."""
    trees, dev = _split(_usable_trees(treebanks, report), settings, report)
    ngram = 0.0 if _is_foreign(trees, settings) else _START_NGRAM
    if not ngram:
        report("the n-gram model does not know this language, and gets no weight")
    vectors = word_vectors(settings.texts, np.random.default_rng(settings.seed)) if settings.texts else NO_VECTORS
    models = _fit(_examples(trees, settings, report), vectors, settings, report)
    for model in models.values():
        model.weights = tuning.weights_for(ngram, 0.3, 0.8)
    _report_fit(models, dev, settings, report)
    if ngram and len(dev) >= _FEWEST_TO_TUNE:
        _tune(models, dev, settings)
    for kind, model in models.items():
        report(f"{kind}: the weights are " + ", ".join(f"{k} {v:g}" for k, v in model.weights._asdict().items()))
    save(models, output)


class _Worker:
    """Does the work on each tree. It travels to other processes before it opens anything."""

    def __init__(self, settings: Settings, model: Path | None = None) -> None:
        self._settings = settings
        self._model = model

    @cached_property
    def _realizer(self) -> Realizer:
        return Realizer(ranker="ngram", lm=self._settings.lm, grammar=self._settings.grammar)

    @cached_property
    def _ranker(self) -> Ranker:
        return Ranker(self._settings.lm, model=self._model)

    def examples(self, entry: Entry) -> list[tuple[str, Example | None]]:
        forests = [(each, self._forest(each)) for each in self._lessons(entry)]
        return [(each.kind, example(forest, each.tokens) if forest else None) for each, forest in forests]

    def candidates(self, entry: Entry) -> list[tuple[str, tuning.Candidates]]:
        forests = [(each, self._forest(each._replace(guide=None))) for each in self._lessons(entry)]
        return [(each.kind, tuning.candidates(self._ranker, forest, each.tokens)) for each, forest in forests if forest]

    def _lessons(self, entry: Entry) -> list[Lesson]:
        return lessons(entry, Random(f"{self._settings.seed} {entry.tokens}"))

    def _forest(self, lesson: Lesson) -> Forest | None:
        try:
            expansion = pipeline_of(self._realizer, permute=lesson.permute).expand(lesson.input, guide=lesson.guide)
        except HalogenError:
            return None
        return None if expansion.fell_back else expansion.forest


def _usable_trees(paths: Sequence[str], report: Report) -> list[Entry]:
    trees, left_out = [], 0
    for entry in tqdm(read_entries(find_files(paths)), "reading", unit=" trees", disable=None):
        if entry.error:
            report(f"warning: {entry.error}")
        if is_usable(entry):
            trees.append(entry)
        else:
            left_out += 1
    if not trees:
        raise HalogenError(f"found no usable trees in {', '.join(paths)}")
    report(f"{len(trees):,} trees, leaving out {left_out:,} that are malformed, not prose, too short or too long")
    return trees


def _split(trees: list[Entry], settings: Settings, report: Report) -> tuple[list[Entry], list[Entry]]:
    pool = _usable_trees(settings.dev, report) if settings.dev else trees
    Random(settings.seed).shuffle(pool)
    size = min(_MOST_DEV_TREES, len(pool) if settings.dev else int(len(pool) * _HELD_OUT))
    return trees if settings.dev else trees[size:], pool[:size]


def _is_foreign(trees: Sequence[Entry], settings: Settings) -> bool:
    look_up = language_model(settings.lm).look_up
    unknown = [look_up(token)[1] for entry in trees[:2000] for token in entry.tokens]
    return sum(unknown) > _FOREIGN * len(unknown)


def _each(work: Callable[[Entry], list[Found]], trees: Sequence[Entry], jobs: int, name: str) -> Iterator[Found]:
    gc.freeze()  # Otherwise the collector walks all the trees and examples again and again, in every process.
    return chain.from_iterable(tqdm(ordered_map(work, trees, jobs), name, len(trees), unit=" trees", disable=None))


def _examples(trees: Sequence[Entry], settings: Settings, report: Report) -> dict[str, list[Example]]:
    examples: dict[str, list[Example]] = {}
    tried: Counter[str] = Counter()
    for kind, found in _each(_Worker(settings).examples, trees, settings.jobs, "aligning"):
        tried[kind] += 1
        if found:
            examples.setdefault(kind, []).append(found)
    for kind, count in tried.items():
        report(f"{kind}: the forests of {len(examples.get(kind, ())):,} of {count:,} inputs hold their sentence")
    if not examples:
        raise HalogenError("there is nothing to learn from: no tree gives an input whose forest holds its sentence")
    return examples


def _fit(
    examples: dict[str, list[Example]], vectors: WordVectors, settings: Settings, report: Report
) -> dict[str, Model]:
    """One model for each kind of input, side by side."""
    gc.freeze()
    fit = partial(_fit_kind, examples, vectors, settings, report)
    return dict(zip(examples, ordered_map(fit, list(examples), min(settings.jobs, len(examples))), strict=True))


def _fit_kind(
    examples: dict[str, list[Example]], vectors: WordVectors, settings: Settings, report: Report, kind: str
) -> Model:
    rng = np.random.default_rng(settings.seed)
    return fitting.fit(examples[kind], vectors, settings.epochs, rng, lambda line: report(f"{kind}: {line}"))


def _report_fit(models: dict[str, Model], dev: Sequence[Entry], settings: Settings, report: Report) -> None:
    found = list(_each(_Worker(settings).examples, dev, settings.jobs, "checking"))
    for kind, model in models.items():
        if examples := [each for its_kind, each in found if each and its_kind == kind]:
            report(f"{kind}: on dev, {fitting.evaluate(model, examples)}")


def _tune(models: dict[str, Model], dev: Sequence[Entry], settings: Settings) -> None:
    with TemporaryDirectory() as folder:
        save(models, untuned := Path(folder, "model.npz"))
        found = list(_each(_Worker(settings, untuned).candidates, dev, settings.jobs, "tuning"))
    for kind, model in models.items():
        if lists := [each for its_kind, each in found if its_kind == kind and len(each.features)]:
            model.weights = tuning.tune(lists, model.weights)
