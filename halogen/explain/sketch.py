"""The part of a forest that fits in a picture, with its labels and one path marked."""

from dataclasses import dataclass, field
from decimal import Decimal
from heapq import heappop, heappush
from typing import Literal, NamedTuple

from halogen.explain.trace import head_word
from halogen.forest import SILENCE, Alternatives, Bag, Forest, Sequence, Word
from halogen.ranker.align import Path
from halogen.ranker.walk import Branch, children

DEFAULT_NODES = 400
MOST_NODES = 5_000

_LONGEST_LABEL = 30
_EXACT_COUNTS = 10**15


@dataclass(slots=True, eq=False)
class Shape:
    """A node of the picture. `cut` stands for what was left out. A sequence with no edges says nothing."""

    kind: Literal["word", "sequence", "alternatives", "bag", "cut"]
    label: str = ""
    edges: list["Edge"] = field(default_factory=list)


class Edge(NamedTuple):
    """`label` is an option's outcome or an item's role."""

    shape: Shape
    label: str
    on_path: bool


class Sketch(NamedTuple):
    root: Shape
    caption: str


def sketch(forest: Forest, path: Path | None, limit: int = DEFAULT_NODES) -> Sketch:
    """Opens the nodes of the path first, then those with the fewest paths, until `limit` nodes are drawn."""
    sketcher = _Sketcher(path, limit)
    root = sketcher.draw(forest)
    cut_off = "" if sketcher.is_whole else f"; cut off at {limit:,} nodes"
    return Sketch(root, count(forest.paths, "path") + cut_off)


def count(number: int, noun: str) -> str:
    """A count in words. One of paths may have more digits than anyone reads, or than `str` will write."""
    digits = f"{number:,}" if number < _EXACT_COUNTS else f"{Decimal(number):.2e}".replace("+", "")
    return f"{digits} {noun}{'s' * (number != 1)}"


def printable(text: str) -> str:
    """Text with escapes for the characters that a terminal would obey or XML would refuse."""
    return "".join([each if each.isprintable() else ascii(each)[1:-1] for each in text])


class _Sketcher:
    def __init__(self, path: Path | None, limit: int) -> None:
        self.is_whole = True
        self._has_path = path is not None
        self._taken = set(path.choices if path else ())
        self._orders = dict(path.orders if path else ())
        self._room = limit - 1
        self._shapes: dict[Branch, Shape] = {}
        self._waiting: list[tuple[bool, int, int, Branch]] = []
        self._visits = 0

    def draw(self, forest: Forest) -> Shape:
        root = self._shape(forest, self._has_path)
        while self._waiting and self._room > 0:
            off_path, _, _, node = heappop(self._waiting)
            if self._shapes[node].kind == "cut":
                self._open(node, not off_path)
        self.is_whole &= all(shape.kind != "cut" for shape in self._shapes.values())
        return root

    def _shape(self, node: Forest, on_path: bool) -> Shape:
        """A branch starts as a cut, and waits its turn to be opened."""
        while not isinstance(node, Word) and len(said := _said(node)) == 1:
            node = said[0][1]
        if isinstance(node, Word):
            return Shape("word", _clipped(node.text))
        if not said:
            return Shape("sequence")
        self._visits += 1
        heappush(self._waiting, (not on_path, node.paths, self._visits, node))
        return self._shapes.setdefault(node, Shape("cut", f"… {count(node.paths, 'path')}"))

    def _open(self, node: Branch, on_path: bool) -> None:
        said = _said(node)
        taken = {index for index, _ in said if not isinstance(node, Alternatives) or (node, index) in self._taken}
        if isinstance(node, Bag) and node in self._orders:
            said = [said[index] for index in self._orders[node]]
        # The option that the path takes goes first, so that it is never cut, and the sentence reads along one line.
        shown = sorted(said, key=lambda child: child[0] not in taken)[: self._room]
        self._room -= len(shown)
        shape = self._shapes[node]
        shape.kind, shape.label = _heading(node)
        for index, child in shown:
            marked = on_path and index in taken
            shape.edges.append(Edge(self._shape(child, marked), _clipped(_edge_label(node, index)), marked))
        if len(shown) < len(said):
            shape.edges.append(Edge(Shape("cut", f"… {len(said) - len(shown):,} more"), "", False))
            self.is_whole = False


def _said(node: Branch) -> list[tuple[int, Forest]]:
    """A node's children with their indexes, less those that add nothing to a sequence."""
    numbered = list(enumerate(children(node)))
    if not isinstance(node, Sequence):
        return numbered
    return [(at, part) for at, part in numbered if part is not SILENCE and (not isinstance(part, Word) or part.tokens)]


def _heading(node: Branch) -> tuple[Literal["sequence", "alternatives", "bag"], str]:
    if isinstance(node, Alternatives):
        return "alternatives", _clipped(node.decision.rule) if node.decision else ""
    return ("bag", _clipped(head_word(node.mother))) if isinstance(node, Bag) else ("sequence", "")


def _edge_label(node: Branch, index: int) -> str:
    if isinstance(node, Bag):
        return node.daughters[index].role
    if isinstance(node, Alternatives) and node.decision:
        outcome = node.decision.outcomes[node.outcomes[index]]
        return "" if outcome.isdigit() else outcome
    return ""


def _clipped(text: str) -> str:
    text = printable(text[: _LONGEST_LABEL + 1])
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
