"""The N best distinct strings of a finished search, found lazily (Huang and Chiang 2005, algorithm 3).

Each hypothesis lists its own strings without duplicates, so that many paths to the same words never pile up.
Strings are compared by a 127-bit polynomial fingerprint, which joins in constant time however long they are.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import Any, TypeAlias

from halogen.forest import Word
from halogen.ranker.hypotheses import Hypothesis
from halogen.ranker.liaison import settle, split_pending

_MODULUS = 2**127 - 1
_BASE = 0x5851F42D4C957F2D14057B7EF767814F

Fingerprint: TypeAlias = tuple[int, int]
"""The polynomial's value, and the base to the power of the string's length."""
Derivation: TypeAlias = tuple[float, Any, Any, Any, Any, Fingerprint]
"""Laid out like a hypothesis, with derivations as its sources and its fingerprint in place of the tag."""


class _Strings:
    """The derivations of one hypothesis found so far, and the queue of those that may come next.

    A candidate is an edge (one of the hypotheses that recombined here) with a rank for each of its sources.
    Those in `waiting` are not yet in the queue, because their sources may not have got that far.
    """

    __slots__ = ("edges", "found", "queue", "seen", "waiting")

    def __init__(self, edges: Sequence[Hypothesis]) -> None:
        self.edges = edges
        self.found: list[Derivation] = []
        self.seen: set[Fingerprint] = set()
        self.queue = [(-edge[0], index, 0, 0) for index, edge in enumerate(edges)]
        self.waiting: list[tuple[int, int, int]] = []

    def undecided(self, rank: int) -> bool:
        return rank >= len(self.found) and bool(self.queue or self.waiting)


class NBest:
    """Lists the derivations of sentences, given the rivals that recombined with each hypothesis."""

    def __init__(self, rivals: dict[int, list[Hypothesis]]) -> None:
        self._rivals = rivals
        self._strings: dict[int, _Strings] = {}
        self._codes: dict[str, int] = {}

    def derivations(self, sentences: Sequence[Hypothesis]) -> Iterator[Derivation]:
        """Best first, and distinct but for the liaison words at the very end."""
        top = _Strings(sentences)
        rank = 0
        while True:
            stack = [(top, rank)]
            while stack:
                strings, wanted = stack[-1]
                if not strings.undecided(wanted):
                    stack.pop()
                elif needed := self._advance(strings):
                    stack.append(needed)
            if rank == len(top.found):
                return
            yield top.found[rank]
            rank += 1

    def _of(self, hypothesis: Hypothesis) -> _Strings:
        strings = self._strings.get(id(hypothesis))
        if strings is None:
            strings = self._strings[id(hypothesis)] = _Strings(self._rivals.get(id(hypothesis)) or (hypothesis,))
        return strings

    def _advance(self, strings: _Strings) -> tuple[_Strings, int] | None:
        """Takes one step toward the next derivation, or names the source that must first reach a rank."""
        index, head_rank, tail_rank = strings.waiting[-1] if strings.waiting else strings.queue[0][1:]
        edge = strings.edges[index]
        score, sources = edge[0], []
        if edge[3] is not None:
            for source, rank in ((edge[3], head_rank), (edge[4], tail_rank)):
                if source is not None:
                    below = self._of(source)
                    if below.undecided(rank):
                        return below, rank
                    if rank >= len(below.found):
                        strings.waiting.pop()
                        return None
                    sources.append(below.found[rank])
                    score += below.found[rank][0] - source[0]
        if strings.waiting:
            heappush(strings.queue, (-score, *strings.waiting.pop()))
            return None
        heappop(strings.queue)
        if len(sources) == 2:
            strings.waiting.append((index, head_rank, tail_rank + 1))
        if sources and tail_rank == 0:
            strings.waiting.append((index, head_rank + 1, 0))
        self._record(strings, edge, score, sources)
        return None

    def _record(self, strings: _Strings, edge: Hypothesis, score: float, sources: list[Derivation]) -> None:
        if not sources:
            head, tail, fingerprint = None, edge[4], self._fingerprint(split_pending(edge[4])[0])
        elif len(sources) == 1:
            head, tail, fingerprint = sources[0], None, sources[0][5]
        else:
            head, tail = sources
            fingerprint = head[5]
            if head[2].pending and tail[1].first:
                fingerprint = _joined(fingerprint, self._fingerprint(settle(head[2].pending, tail[1].first)))
            fingerprint = _joined(fingerprint, tail[5])
        # Only the top mixes hypotheses whose pending words differ.
        key = _joined(fingerprint, self._fingerprint(edge[2].pending)) if edge[2].pending else fingerprint
        if key not in strings.seen:
            strings.seen.add(key)
            strings.found.append((score, edge[1], edge[2], head, tail, fingerprint))

    def _fingerprint(self, words: Sequence[Word]) -> Fingerprint:
        fingerprint = (0, 1)
        for word in words:
            for text in word.text.split():
                fingerprint = _joined(fingerprint, (self._codes.setdefault(text, len(self._codes) + 1), _BASE))
        return fingerprint


def _joined(first: Fingerprint, second: Fingerprint) -> Fingerprint:
    return (first[0] * second[1] + second[0]) % _MODULUS, first[1] * second[1] % _MODULUS
