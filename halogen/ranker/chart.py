"""The bottom-up search: the best hypotheses of every node of a forest."""

from collections.abc import Sequence

from halogen import forest
from halogen.forest import Alternatives, Bag, Forest, Word
from halogen.ranker.hypotheses import Beam, Hypothesis, Move, by_score
from halogen.ranker.order import LARGEST_BAG
from halogen.ranker.plan import Plan
from halogen.ranker.scorer import NextDaughter, Scorer
from halogen.ranker.walk import Branch, ready_items

_WINDOW = 24
"""In a bag too large for the order model, a beam search looks only this far ahead, so that it takes linear time."""
_BLOCK = 32
"""A longer sequence is joined block by block, so that the next best string takes only a few steps to find."""

Pieces = list[list[Hypothesis]]


class Chart:
    """Searches each node once. A node with one parent is left to that parent, which may inline it or skip it.

    A node that opens the sentence is scored in that context, so that its hypotheses differ only on the right.
    """

    def __init__(self, plan: Plan, scorer: Scorer, beam: Beam) -> None:
        self._plan = plan
        self._scorer = scorer
        self._beam = beam
        self._found: dict[Forest, list[Hypothesis]] = {}
        self._runs: dict[tuple[Word, ...], list[Hypothesis]] = {}
        self._openers = plan.openers()
        self._start: list[Hypothesis] = [(0.0, beam.seams.opened, beam.seams.start, None, (), None)]

    def sentences(self) -> list[Hypothesis]:
        """The hypotheses of the whole forest, scored as sentences, best first."""
        left_to_parents = self._left_to_parents()
        for node in self._plan.nodes:
            if node not in left_to_parents:
                self._found[node] = self._search(node)
        finish = self._beam.seams.finish
        sentences = [_rescored(body, finish(body[2])) for body in self._found[self._plan.root]]
        return sorted(sentences, key=by_score, reverse=True)

    def _left_to_parents(self) -> set[Forest]:
        parents = self._plan.nodes
        left: set[Forest] = set()
        for node in parents:
            if isinstance(node, Alternatives):
                left.update([o for _, o in self._plan.options[node] if not isinstance(o, Word) and parents[o] == 1])
            elif isinstance(node, forest.Sequence):
                left.update([part for part in node.parts if isinstance(part, forest.Sequence) and parents[part] == 1])
        return left

    def _search(self, node: Branch) -> list[Hypothesis]:
        if isinstance(node, Alternatives):
            return self._choose(node)
        return self._arrange(node, self._pieces(node), node in self._openers)

    def _run(self, words: tuple[Word, ...]) -> list[Hypothesis]:
        found = self._runs.get(words)
        if found is None:
            found = self._runs[words] = [self._beam.run(words)]
        return found

    def _pieces(self, node: Forest) -> Pieces:
        """The hypotheses of each item of a bag, or of each stretch of any other node."""
        if isinstance(node, Bag) and node not in self._found:
            return [self._run((item,)) if isinstance(item, Word) else self._found[item] for item in node.items]
        pieces: Pieces = []
        words: list[Word] = []
        stack = [node]
        while stack:
            part = stack.pop()
            if isinstance(part, Word):
                words.append(part)
            elif part in self._found:
                if words:
                    pieces.append(self._run(tuple(words)))
                    words = []
                pieces.append(self._found[part])
            elif isinstance(part, forest.Sequence):
                stack += part.parts[::-1]
        return [*pieces, self._run(tuple(words))] if words or not pieces else pieces

    def _choose(self, node: Alternatives) -> list[Hypothesis]:
        """Arranges only the options whose pieces promise a good score."""
        options = []
        for bonus, option in self._leaves(node):
            pieces = self._pieces(option)
            options.append((bonus + sum([piece[0][0] for piece in pieces]), bonus, option, pieces))
        options.sort(key=by_score, reverse=True)
        beam = self._beam
        floor = options[0][0] - beam.threshold
        found: list[Hypothesis] = []
        bags = 0
        for promise, bonus, option, pieces in options:
            bags += isinstance(option, Bag)
            if promise < floor or (isinstance(option, Bag) and bags > beam.width):
                beam.complete = False
                continue
            found += [_rescored(below, bonus) for below in self._arrange(option, pieces, node in self._openers)]
        return beam.select(found)

    def _leaves(self, node: Alternatives) -> list[tuple[float, Forest]]:
        """The options of a node, and those of the alternatives that were left to it."""
        leaves = []
        stack = self._plan.options[node][::-1]
        while stack:
            bonus, option = stack.pop()
            if isinstance(option, Alternatives) and option not in self._found:
                stack += [(bonus + more, below) for more, below in reversed(self._plan.options[option])]
            else:
                leaves.append((bonus, option))
        return leaves

    def _arrange(self, node: Forest, pieces: Pieces, opens: bool) -> list[Hypothesis]:
        if isinstance(node, Bag) and node not in self._found:
            return self._order(node, pieces, self._start if opens else self._run(()))
        if opens:
            pieces = [self._start, *pieces]
        while len(pieces) > _BLOCK:
            pieces = [self._chain(pieces[start : start + _BLOCK]) for start in range(0, len(pieces), _BLOCK)]
        return self._chain(pieces)

    def _chain(self, pieces: Pieces) -> list[Hypothesis]:
        heads = pieces[0]
        for tails in pieces[1:]:
            heads = self._beam.join([(head[0] + tails[0][0], head, 0.0, tails, None) for head in heads])
        return heads

    def _order(self, bag: Bag, items: Pieces, heads: list[Hypothesis]) -> list[Hypothesis]:
        """Places one more item in each round. Until the last, scores are net of the best that each item can score."""
        model = self._scorer.order(bag)
        for round_ in range(len(items)):
            steps: dict[tuple[int, int], Sequence[tuple[float, int, tuple[int, int]]]] = {}
            moves: list[Move] = []
            last_round = round_ == len(items) - 1
            regained = sum([item[0][0] for item in items]) if last_round else 0.0
            for head in heads:
                tag = head[5] or (0, -1)
                if tag not in steps:
                    steps[tag] = self._steps(bag, model, *tag)
                for score, index, next_tag in steps[tag]:
                    tails = items[index]
                    bonus = score - tails[0][0] + regained
                    moves.append((head[0] + score + regained, head, bonus, tails, None if last_round else next_tag))
                self._beam.allow(len(moves))
            heads = self._beam.join(moves)
        return heads

    def _steps(
        self, bag: Bag, model: NextDaughter | None, placed: int, last: int
    ) -> list[tuple[float, int, tuple[int, int]]]:
        """Each item that may come next, with its order score and the tag that it leads to."""
        window = len(bag.items) if self._beam.exact or len(bag.items) <= LARGEST_BAG else _WINDOW
        ready = ready_items(bag, placed, window)
        if len(bag.items) > window and len(ready) > 1:
            self._beam.complete = False
        if model is None:
            return [(0.0, index, (placed | 1 << index, -1)) for index in ready]
        weight = self._scorer.weights.order
        scores = model(placed, last, ready)
        return [(weight * score, i, (placed | 1 << i, i)) for score, i in zip(scores, ready, strict=True)]


def _rescored(hypothesis: Hypothesis, change: float) -> Hypothesis:
    return hypothesis[0] + change, hypothesis[1], hypothesis[2], hypothesis, None, None
