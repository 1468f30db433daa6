"""Finds the path of a forest that says a given sentence: what `explain` shows, and what training learns from."""

from collections.abc import Callable, Generator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, TypeAlias

from halogen import forest, spelling
from halogen.forest import Alternatives, Bag, Forest, Word
from halogen.ranker.liaison import settle
from halogen.ranker.scorer import Scorer
from halogen.ranker.walk import Branch, ready_items

_BAG_STATES = 200
"""Items that say the same, or nothing, can be placed in many ways. Only so many are followed."""

Trail: TypeAlias = Any
"""How a node matched: a word, None, or a tuple (node, index of the option or item, earlier trail, trail below)."""
Matches: TypeAlias = dict[int, tuple[float, Trail]]
"""For each place at which a node can end, its best score and trail."""
Matcher: TypeAlias = Generator[tuple[Branch, int], Matches, Matches]
"""Matches one node. It yields each node below, with a start, and is sent that node's matches."""


class Path(NamedTuple):
    """The settled words of one path, the index of each option that it takes, and the order of each bag's items."""

    words: tuple[Word, ...]
    choices: list[tuple[Alternatives, int]]
    orders: list[tuple[Bag, list[int]]]


def align(root: Forest, tokens: Sequence[str], scorer: Scorer, fold: Callable[[str], str] = str.lower) -> Path | None:
    """The best-scoring path that says the tokens, if any does. Tokens that `fold` makes equal are the same."""
    aligner = _Aligner(tokens, scorer, fold)
    found = aligner.match(forest.Sequence((root,))).get(len(aligner.text))
    return None if found is None else _path(found[1])


class _Aligner:
    """Places are offsets in the tokens' joined text, so that one word of the forest may match several tokens."""

    def __init__(self, tokens: Sequence[str], scorer: Scorer, fold: Callable[[str], str]) -> None:
        self._scorer = scorer
        self._fold = fold
        self._spellings: dict[Word, str] = {}
        self._matches: dict[tuple[Branch, int], Matches] = {}
        folded = [fold(token) for token in tokens]
        self.text = "".join(folded)
        self._following: dict[int, Word | None] = {len(self.text): None}
        following = None
        for start, token in reversed(list(zip(accumulate(map(len, folded), initial=0), tokens, strict=False))):
            word = spelling.fixed(token)
            following = self._following[start] = following if spelling.is_silent(word) else word

    def match(self, root: Branch) -> Matches:
        """Runs the matchers from a stack of its own, as forests may be deeper than Python's."""
        stack = [((root, 0), self._matcher(root, 0))]
        result: Any = None
        while stack:
            try:
                wanted = stack[-1][1].send(result)
                stack.append((wanted, self._matcher(*wanted)))
                result = None
            except StopIteration as stop:
                result = self._matches[stack.pop()[0]] = stop.value
        return self._matches[root, 0]

    def _matcher(self, node: Branch, start: int) -> Matcher:
        if isinstance(node, forest.Sequence):
            return self._sequence(node, start)
        return self._alternatives(node, start) if isinstance(node, Alternatives) else self._bag(node, start)

    def _below(self, node: Forest, start: int) -> Matcher:
        if isinstance(node, Word):
            return dict.fromkeys(self._word_ends(node, start), (0.0, node))
        known = self._matches.get((node, start))
        return (yield node, start) if known is None else known

    def _word_ends(self, word: Word, start: int) -> list[int]:
        if word.kind != "liaison":
            end = self._end(word, start)
            return [] if end is None else [end]
        ends = []
        for end in range(start, min(start + len(word.text) + 2, len(self.text)) + 1):
            if end in self._following:
                form = spelling.before(word, self._following[end])
                if end == (start if form is None else self._end(form, start)):
                    ends.append(end)
        return ends

    def _end(self, word: Word, start: int) -> int | None:
        text = self._spellings.get(word)
        if text is None:
            text = self._spellings[word] = "".join(map(self._fold, word.tokens))
        end = start + len(text)
        return end if end in self._following and self.text.startswith(text, start) else None

    def _sequence(self, node: forest.Sequence, start: int) -> Matcher:
        matches: Matches = {start: (0.0, None)}
        for part in node.parts:
            earlier, matches = matches, {}
            for middle, (score, trail) in earlier.items():
                for end, (more, below) in (yield from self._below(part, middle)).items():
                    _keep(matches, end, score + more, (node, 0, trail, below))
            if not matches:
                break
        return matches

    def _alternatives(self, node: Alternatives, start: int) -> Matcher:
        matches: Matches = {}
        for index, (option, score) in enumerate(zip(node.options, self._scorer.options(node), strict=True)):
            for end, (more, below) in (yield from self._below(option, start)).items():
                _keep(matches, end, score + more, (node, index, None, below))
        return matches

    def _bag(self, bag: Bag, start: int) -> Matcher:
        states: dict[tuple[int, int, int], tuple[float, Trail]] = {(start, 0, -1): (0.0, None)}
        model = self._scorer.order(bag)
        for _ in bag.items:
            earlier, states = sorted(states.items(), key=lambda state: -state[1][0])[:_BAG_STATES], {}
            for (middle, placed, last), (score, trail) in earlier:
                ready = ready_items(bag, placed, len(bag.items))
                for index, step in zip(ready, model(placed, last, ready) if model else [0.0] * len(ready), strict=True):
                    for end, (more, below) in (yield from self._below(bag.items[index], middle)).items():
                        total = score + more + self._scorer.weights.order * step
                        _keep(states, (end, placed | 1 << index, index), total, (bag, index, trail, below))
        matches: Matches = {}
        for (end, _, _), (score, trail) in states.items():
            _keep(matches, end, score, trail)
        return matches


def _keep(best: dict[Any, tuple[float, Trail]], key: object, score: float, trail: Trail) -> None:
    if key not in best or score > best[key][0]:
        best[key] = (score, trail)


def _path(trail: Trail) -> Path:
    words, choices, orders = [], [], []
    stack = [trail]
    while stack:
        trail = stack.pop()
        if isinstance(trail, Word):
            words.append(trail)
        elif trail is not None:
            node, indexes = trail[0], []
            while trail is not None:
                _, index, trail, below = trail
                indexes.append(index)
                stack.append(below)
            if isinstance(node, Alternatives):
                choices.append((node, indexes[0]))
            elif isinstance(node, Bag):
                orders.append((node, indexes[::-1]))
    return Path(tuple(settle(words, None)), choices, orders)
