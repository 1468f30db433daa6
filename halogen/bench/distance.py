"""The per-constituent edit distance of Ringger et al. 2004, section 5.3."""

from collections.abc import Hashable, Sequence
from itertools import accumulate
from statistics import fmean

from halogen.treebank.dsif_tree import Unit


def constituent_distance(gold: Sequence[Hashable], ordered: Sequence[Hashable]) -> float:
    """Moves for each daughter, where a move is a deletion and an insertion. Daughters that are equal may swap."""
    common = [0] * (len(ordered) + 1)
    for wanted in gold:
        previous = common[:]
        for i, found in enumerate(ordered):
            common[i + 1] = previous[i] + 1 if wanted == found else max(previous[i + 1], common[i])
    return (len(gold) - common[-1]) / len(gold)


def tree_distance(root: Unit, tokens: Sequence[str], orders: dict[Unit, list[Unit]]) -> float:
    """The mean over the constituents of two daughters or more, given each one's members in the order chosen.

    Daughters with the same tokens, such as two commas, count as the same. A constituent that has no order gets the
    worst distance possible.
    """

    def spelt(members: list[Unit], mother: Unit) -> list[Hashable]:
        return [
            tuple(tokens[word.position] for word in ([mother] if member is mother else member.words()))
            for member in members
        ]

    distances = [
        constituent_distance(spelt(unit.members(), unit), spelt(orders[unit], unit))
        if unit in orders
        else 1 - 1 / len(unit.members())
        for unit in root.units()
        if unit.daughters
    ]
    return fmean(distances) if distances else 0.0


def distance_from_tokens(root: Unit, tokens: Sequence[str], output: Sequence[str]) -> float:
    """The tree's distance when only the output's tokens are known, spelt like the sentence's own `tokens`."""
    orders = _Reading(tokens, output).orders(root, 0) if len(output) == len(tokens) else None
    return tree_distance(root, tokens, orders or {})


class _Reading:
    """Finds the order of each constituent in an output.

    A daughter can stand only where the output has its bag of tokens. Bags are compared by the sums of their hashes.
    """

    _ATTEMPTS = 100_000

    def __init__(self, tokens: Sequence[str], output: Sequence[str]) -> None:
        self._tokens = tokens
        self._sums = [0, *accumulate(map(hash, output))]
        self._attempts_left = self._ATTEMPTS

    def orders(self, unit: Unit, start: int) -> dict[Unit, list[Unit]] | None:
        """The orders at and below a unit that begins at `start`, or None if it does not stand there."""
        members = unit.members()
        bags = [self._bag([unit] if member is unit else list(member.units())) for member in members]
        waiting: list[tuple[list[Unit], int, dict[Unit, list[Unit]]]] = [([], start, {})]
        while waiting and self._attempts_left:
            self._attempts_left -= 1
            placed, at, below = waiting.pop()
            if len(placed) == len(members):
                return below | {unit: placed}
            for member, (size, total) in zip(members[::-1], bags[::-1], strict=True):
                if member not in placed and self._sums[at + size] - self._sums[at] == total:
                    inside = {} if size == 1 else self.orders(member, at)
                    if inside is not None:
                        waiting.append(([*placed, member], at + size, below | inside))
        return None

    def _bag(self, words: list[Unit]) -> tuple[int, int]:
        return len(words), sum(hash(self._tokens[word.position]) for word in words)
