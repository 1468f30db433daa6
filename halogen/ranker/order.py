"""The order feature: the learned probability of each daughter of a bag, given those placed before it.

A candidate's score is a sum over the bag's other items. The network gives each pair a channel for each way that the
other item can stand: still to be placed, placed, or placed last. There is one set of the three for use before the
head is placed and one for after. The probabilities of the candidates add up to one, so a forced move is free, and
the orders of rival bags compare.
"""

from collections.abc import Sequence

from halogen.forest import Bag
from halogen.phrase import HEAD
from halogen.ranker.choices import log_softmax

LARGEST_BAG = 128
"""The work grows with the cube of a bag's size, so a larger one is left to the n-gram model."""

_TO_COME, _PLACED, _LAST, _AFTER_HEAD = 0, 1, 2, 3


def head_mask(bag: Bag) -> int:
    """The items that say the head of the bag's phrase."""
    return sum([1 << index for index, daughter in enumerate(bag.daughters) if daughter.role == HEAD])


def terms(size: int, head: int, placed: int, last: int, candidate: int) -> list[tuple[int, int]]:
    """The other item and the channel of each term in a candidate's score. The first item is last after itself."""
    side = _AFTER_HEAD if placed & head else 0
    others = [(other, side + (_PLACED if placed >> other & 1 else _TO_COME)) for other in range(size)]
    return [*others, (last if placed else candidate, side + _LAST)]


class BagOrder:
    """The order model for one bag. `scores[candidate][channel][other]` comes from the network."""

    def __init__(self, scores: list[list[list[float]]], head: int) -> None:
        self._scores = scores
        self._head = head

    def __call__(self, placed: int, last: int, ready: Sequence[int]) -> Sequence[float]:
        """Adds up the same `terms` as training does, without listing them."""
        if len(ready) == 1:
            return (0.0,)
        side = _AFTER_HEAD if placed & self._head else 0
        done = [other for other in range(len(self._scores)) if placed >> other & 1]
        totals = []
        for candidate in ready:
            channels = self._scores[candidate]
            to_come, before = channels[side + _TO_COME], channels[side + _PLACED]
            total = sum(to_come) + channels[side + _LAST][last if placed else candidate]
            for other in done:
                total += before[other] - to_come[other]
            totals.append(total)
        return log_softmax(totals)
