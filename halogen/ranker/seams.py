"""The two ends of a hypothesis, and what the word features gain or lose where two ends meet.

A hypothesis is scored as if nothing stood around it. A seam corrects that: it settles the liaison words on its left,
and scores the first tokens on its right again, in context.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

from halogen.forest import Word
from halogen.ranker.length import length
from halogen.ranker.liaison import first_spoken, settle, split_pending
from halogen.ranker.ngram import LanguageModel, State
from halogen.ranker.weights import Weights


class End:
    """All that the words outside a hypothesis can see of it, from one side. Equal ends are one object.

    A left end has the opening `terms` and the `first` spoken word. A right end has the `state` after the last settled
    word, and the `pending` liaison words. A hypothesis too short to screen one side from the other has one `whole`
    end, with all four. The two estimates are what the opening terms and the pending words add to the score so far.
    """

    __slots__ = ("first", "opening_estimate", "pending", "pending_estimate", "seams", "state", "terms", "whole")

    def __init__(self, terms: tuple[Any, ...], first: Word | None, state: State, pending: tuple[Word, ...]) -> None:
        self.terms = terms
        self.first = first
        self.state = state
        self.pending = pending
        self.whole = False
        self.opening_estimate = 0.0
        self.pending_estimate = 0.0
        self.seams: dict[End, Seam] = {}


Seam: TypeAlias = tuple[float, End | None, End | None]
"""The change in score, and the new left and right ends: None where the outer end stays as it was."""


class Seams:
    """Makes ends and joins them, for one search."""

    def __init__(self, model: LanguageModel, weights: Weights) -> None:
        self._model = model
        self._weights = weights
        self._context = max(1, model.order - 1)
        self._lefts: dict[object, End] = {}
        self._rights: dict[object, End] = {}
        self._wholes: dict[object, End] = {}
        self.start = self._right(model.sentence_start, ())
        self.opened = End((), None, None, ())
        """The left end of a hypothesis that is already scored as the start of the sentence."""

    def run(self, words: Sequence[Word]) -> tuple[float, End, End]:
        """The score and the two ends of words in a row."""
        settled, pending = split_pending(words)
        terms, score = self._terms(settled)
        probability, state = self._model.score(self._model.no_context, terms)
        left = self._opening(tuple(terms), first_spoken(settled), state, pending)
        right = left if left.whole else self._right(state, pending)
        return score + self._weights.ngram * probability + right.pending_estimate, left, right

    def join(self, before: End, after: End) -> Seam:
        """The seam between a right end and a left end. `before.seams` keeps it."""
        if after is self.opened:
            return 0.0, after, None
        terms, pending, first = after.terms, after.pending, after.first
        change = -after.opening_estimate - after.pending_estimate - before.pending_estimate
        if first is None:
            pending = before.pending + pending
        elif before.pending:
            settled = settle(before.pending, first)
            settled_terms, score = self._terms(settled)
            terms, first = (*settled_terms, *terms), first_spoken(settled) or first
            change += score
        probability, state = self._model.score(before.state, terms)
        change += self._weights.ngram * probability
        left = self._opening(before.terms + terms, before.first or first, state, pending) if before.whole else None
        right = None
        if after.whole:
            right = left if left is not None and left.whole else self._right(state, pending)
            change += right.pending_estimate
        seam = before.seams[after] = (change, left, right)
        return seam

    def finish(self, before: End) -> float:
        """The change in score when the sentence stops after this end."""
        return self.sentence(settle(before.pending, None), before.state) - before.pending_estimate

    def sentence(self, settled: Sequence[Word], state: State) -> float:
        """The score of settled words, from a state to the end of the sentence."""
        terms, score = self._terms(settled)
        terms.append(self._model.end)
        return score + self._weights.ngram * self._model.score(state, terms)[0]

    def _terms(self, words: Sequence[Word]) -> tuple[list[Any], float]:
        """The words as the model spells them, and the part of their score that no context changes."""
        look_up = self._model.look_up
        found = [look_up(token) for word in words for token in word.tokens]
        unknown = sum([is_unknown for _, is_unknown in found])
        return [term for term, _ in found], self._weights.length * length(words) + self._weights.unknown * unknown

    def _opening(self, terms: tuple[Any, ...], first: Word | None, state: State, pending: tuple[Word, ...]) -> End:
        """The left end of a hypothesis that opens with these terms; its whole end, if they are too few."""
        whole = first is None or len(terms) < self._context
        if not whole:
            terms, state, pending = terms[: self._context], None, ()
        ends = self._wholes if whole else self._lefts
        key = (terms, first and first.text, pending)
        end = ends.get(key)
        if end is None:
            end = ends[key] = End(terms, first, state, pending)
            end.whole = whole
            end.opening_estimate = self._weights.ngram * self._model.score(self._model.no_context, terms)[0]
            if pending:
                end.pending_estimate = self._estimate(state, pending)
        return end

    def _right(self, state: State, pending: tuple[Word, ...]) -> End:
        end = self._rights.get((state, pending))
        if end is None:
            end = self._rights[state, pending] = End((), None, state, pending)
            if pending:
                end.pending_estimate = self._estimate(state, pending)
        return end

    def _estimate(self, state: State, pending: tuple[Word, ...]) -> float:
        terms, score = self._terms(pending)
        return score + self._weights.ngram * self._model.score(state, terms)[0]
