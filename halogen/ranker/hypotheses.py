"""Hypotheses, and the beam that joins, recombines and prunes them."""

from collections.abc import Sequence
from math import inf
from operator import itemgetter
from typing import Any, TypeAlias

from halogen.errors import HalogenError
from halogen.forest import Word
from halogen.ranker.seams import End, Seams

Hypothesis: TypeAlias = tuple[float, End, End, Any, Any, Any]
"""A score, a left and a right end, two sources, and a tag. A plain tuple, since a search makes so many.

The sources are the two hypotheses that it joins; or one hypothesis and None; or None and a run of words.
The tag holds whatever else two hypotheses must share to recombine, such as the items placed in a bag.
"""
Move: TypeAlias = tuple[float, Hypothesis, float, Sequence[Hypothesis], Any]
"""A way to go on: its best score before the seam, a hypothesis, a bonus, what may follow (best first) and a tag."""

EXACT_STEPS = 500_000
"""The most joins that an exact search may make."""

by_score = itemgetter(0)


class Beam:
    """Keeps the `width` best hypotheses of a node, within `threshold` of the best. A width of 0 keeps them all.

    `rivals` maps the id of a kept hypothesis to those that recombined with it, if they are wanted for an N-best list.
    `complete` says that nothing has been pruned.
    """

    def __init__(self, seams: Seams, width: int, threshold: float, keep_rivals: bool) -> None:
        self.seams = seams
        self.exact = not width
        self.width = width or EXACT_STEPS
        self.threshold = threshold if width else inf
        self.rivals: dict[int, list[Hypothesis]] | None = {} if keep_rivals else None
        self.complete = True
        self.steps = 0

    def run(self, words: tuple[Word, ...]) -> Hypothesis:
        """The hypothesis of words in a row."""
        score, left, right = self.seams.run(words)
        return score, left, right, None, words, None

    def join(self, moves: list[Move], breadth: int = 3) -> list[Hypothesis]:
        """The best results of the moves. The better a move, the more of its followers are tried."""
        moves.sort(key=by_score, reverse=True)
        floor = moves[0][0] - self.threshold
        tries = breadth * self.width
        join = self.seams.join
        found: list[Hypothesis] = []
        for rank, (_, head, bonus, tails, tag) in enumerate(moves, 1):
            score, left, right = head[0] + bonus, head[1], head[2]
            seams = right.seams
            if len(tails) * rank > tries and len(tails) > 1 and not self.exact:
                tails = tails[: tries // rank or 1]
                self.complete = False
            for tail in tails:
                if score + tail[0] < floor:
                    self.complete = False
                    break
                change, new_left, new_right = seams.get(tail[1]) or join(right, tail[1])
                found.append((score + tail[0] + change, new_left or left, new_right or tail[2], head, tail, tag))
            if self.exact:
                self.allow(len(found))
        self.steps += len(found)
        return self.select(found)

    def allow(self, steps: int) -> None:
        """Refuses so many more steps, if they would take an exact search past its limit."""
        if self.exact and self.steps + steps > EXACT_STEPS:
            raise HalogenError(f"exact search exceeds the limit of {EXACT_STEPS:,} steps; use a beam")

    def select(self, found: list[Hypothesis]) -> list[Hypothesis]:
        """Recombines and prunes. The result is best first, and ties keep the order in which they were found."""
        if len(found) == 1:
            return found
        found.sort(key=by_score, reverse=True)
        floor = found[0][0] - self.threshold
        kept: dict[tuple[End, End, Any], Hypothesis] = {}
        for hypothesis in found:
            key = (hypothesis[1], hypothesis[2], hypothesis[5])
            if key in kept:
                if self.rivals is not None:
                    # The list holds the winner too, so that no other object can take over its id.
                    self.rivals.setdefault(id(kept[key]), [kept[key]]).append(hypothesis)
            elif len(kept) < self.width and hypothesis[0] >= floor:
                kept[key] = hypothesis
            else:
                self.complete = False
                if self.rivals is None:
                    break
        return list(kept.values())


def words_of(hypothesis: Hypothesis) -> list[Word]:
    """The words of a hypothesis, with their liaisons still open."""
    words: list[Word] = []
    stack = [hypothesis]
    while stack:
        _, _, _, head, tail, _ = stack.pop()
        if head is None:
            words += tail
        else:
            stack += (head,) if tail is None else (tail, head)
    return words
