"""The ranker's interface: from a forest to its best sentences."""

from collections.abc import Iterator, Sequence
from math import inf, log2
from os import PathLike
from typing import NamedTuple

from halogen import forest as nodes
from halogen.forest import Forest, Word
from halogen.ranker.align import Path, align
from halogen.ranker.chart import Chart
from halogen.ranker.hypotheses import Beam, words_of
from halogen.ranker.learned import Learned
from halogen.ranker.liaison import settle
from halogen.ranker.nbest import NBest
from halogen.ranker.ngram import language_model
from halogen.ranker.plan import Plan
from halogen.ranker.scorer import Scorer
from halogen.ranker.seams import Seams
from halogen.ranker.shares import feature_values
from halogen.ranker.walk import Branch, bottom_up, only_path
from halogen.ranker.weights import NGRAM_ALONE, Weights

DEFAULT_BEAM = 16
_WORK = 5_000
"""A forest that takes more joins than this, for each unit of the beam, gets a narrower beam."""
_MOST_WORK = 300_000
"""However wide a beam is asked for, it narrows to about this many joins."""
_WIDENING_STEPS = 60_000
"""After a search of this many joins, a list that is still short stays short."""


class Ranked(NamedTuple):
    """A sentence with its liaisons settled. A higher score is better."""

    words: tuple[Word, ...]
    score: float


class Explanation(NamedTuple):
    """A path, its score, and each feature's share of that score."""

    path: Path
    score: float
    shares: dict[str, float]


class Ranker:
    """Ranks with the n-gram models in `lm` and, if `learned`, with the order and choice model in the file `model`.

    One ranker serves any number of threads: a search keeps its state to itself.
    """

    def __init__(
        self, lm: Sequence[str | PathLike[str]] = (), learned: bool = True, model: str | PathLike[str] | None = None
    ) -> None:
        self.language_model = language_model(lm)
        self._learned = Learned(model) if learned else None

    def best(self, forest: Forest, n: int = 1, beam: int | None = None) -> list[Ranked]:
        """The `n` best distinct sentences, best first. A `beam` of 0 makes the search exact."""
        if forest.paths < 2:
            return [self._only_sentence(forest)] if forest.paths else []
        branches = bottom_up(nodes.Sequence((forest,)))
        scorer = self._scorer(branches)
        seams = Seams(self.language_model, scorer.weights)
        width = DEFAULT_BEAM if beam is None else beam
        while True:
            threshold = _threshold(width, scorer.weights)
            plan = Plan(branches, scorer, threshold)
            narrowed = min(width, max(1, min(width * _WORK, _MOST_WORK) // plan.work()))
            search = Beam(seams, narrowed, threshold, keep_rivals=n > 1)
            found = _distinct(_sentences(Chart(plan, scorer, search), search), n)
            if len(found) >= min(n, forest.paths) or (plan.complete and search.complete):
                return found
            if search.steps > _WIDENING_STEPS or width > _MOST_WORK:
                return found
            width *= 4

    def explain(self, forest: Forest, tokens: Sequence[str]) -> Explanation | None:
        """The best path that says these tokens, in any letter case, or None if the forest doesn't hold them."""
        scorer = self.scorer(forest)
        path = align(forest, tokens, scorer)
        if path is None:
            return None
        values = feature_values(path, self.language_model, scorer)
        shares = {
            name: weight * value for name, weight, value in zip(values._fields, scorer.weights, values, strict=True)
        }
        return Explanation(path, sum(shares.values()), shares)

    def scorer(self, forest: Forest) -> Scorer:
        """The weights and the predictions that rank a forest. With one path, there is nothing to predict."""
        return self._scorer(bottom_up(nodes.Sequence((forest,))) if forest.paths > 1 else {})

    def _scorer(self, branches: dict[Branch, int]) -> Scorer:
        return self._learned.scorer(branches) if self._learned else Scorer(NGRAM_ALONE, None)

    def _only_sentence(self, forest: Forest) -> Ranked:
        words, priors = only_path(forest)
        settled = settle(words, None)
        score = Seams(self.language_model, NGRAM_ALONE).sentence(settled, self.language_model.sentence_start)
        return Ranked(tuple(settled), score + NGRAM_ALONE.priors * priors)


def _threshold(width: int, weights: Weights) -> float:
    """How far below the best a hypothesis may score. It grows with the beam, and at last cuts nothing."""
    if not 0 < width < 4096:
        return inf
    # The seams yet to come are what can change a ranking, and they count as much as the n-gram model does.
    return (1.0 + 0.4 * log2(width) + width / 32) * max(1.0, 2 * weights.ngram)


def _sentences(chart: Chart, beam: Beam) -> Iterator[Ranked]:
    sentences = chart.sentences()
    for sentence in sentences if beam.rivals is None else NBest(beam.rivals).derivations(sentences):
        yield Ranked(tuple(settle(words_of(sentence), None)), sentence[0])


def _distinct(sentences: Iterator[Ranked], n: int) -> list[Ranked]:
    found: dict[str, Ranked] = {}
    for sentence in sentences:
        found.setdefault(" ".join([word.text for word in sentence.words if word.text]), sentence)
        if len(found) == n:
            break
    return list(found.values())
