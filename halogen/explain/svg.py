"""A sketch of a forest as railroad diagrams in SVG. A part that several places share has a diagram of its own."""

from collections import Counter
from html import escape

from halogen.explain import railroad
from halogen.explain.railroad import FAINT, INK, LARGE, Figure, Lane
from halogen.explain.sketch import Edge, Shape, Sketch

_MARGIN = 16
_REPEATED = 6
"""A shared part of up to this many nodes is drawn wherever it occurs."""
_BESIDE_PATH = 80
"""A larger part that branches off the marked path has a diagram of its own, which keeps that path together."""
_DEEPEST = 40
"""A part below this level starts a new diagram, since XML readers limit nesting."""
_SAMPLE_WORDS = 3
_WORD_FILL, _MARKED_FILL, _PART_FILL, _CUT_FILL = "#ffffff", "#fef3c7", "#dbeafe", "#f5f5f4"


def to_svg(sketch: Sketch) -> str:
    figures = [railroad.text(sketch.caption, LARGE, FAINT), *_Diagrams(sketch.root).figures()]
    y, body = _MARGIN, []
    for figure in figures:
        body.append(figure.at(_MARGIN, y + figure.above) + "\n")
        y += figure.above + figure.below + _MARGIN
    width = max([figure.width for figure in figures]) + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y}" viewBox="0 0 {width} {y}" role="img" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">\n'
        f"<title>A forest of {escape(sketch.caption)}</title>\n"
        f'<rect width="{width}" height="{y}" fill="#ffffff"/>\n{"".join(body)}</svg>\n'
    )


class _Diagrams:
    def __init__(self, root: Shape) -> None:
        self._parents: Counter[Shape] = Counter()
        self._marked = {root} if any(edge.on_path for edge in root.edges) or not root.edges else set()
        shapes = [root]
        for shape in shapes:
            for below, _, on_path in shape.edges:
                self._parents[below] += 1
                if self._parents[below] == 1:
                    shapes.append(below)
                if on_path:
                    self._marked.add(below)
        self._numbers = {root: 0}
        self._parts = [root]

    def figures(self) -> list[Figure]:
        """The whole, then each numbered part. Drawing one may add more."""
        figures = []
        for part in self._parts:
            marked = part in self._marked
            figure = self._figure(part, marked, 0)
            if self._numbers[part]:
                name = railroad.box(self._name(part), marked, _PART_FILL, 2)
                figure = railroad.beside([name, railroad.text("\N{NO-BREAK SPACE}= ", LARGE, INK), figure])
            figures.append(figure)
        return figures

    def _figure(self, shape: Shape, marked: bool, depth: int) -> Figure:
        if shape.kind == "word":
            return railroad.box(shape.label, marked, _MARKED_FILL if marked else _WORD_FILL, 10)
        if shape.kind == "cut":
            return railroad.box(shape.label, marked, _CUT_FILL, 2)
        lanes = [self._lane(edge, marked, depth + 1) for edge in shape.edges]
        if shape.kind == "sequence":
            return railroad.row([lane.figure for lane in lanes], marked)
        if shape.kind == "bag":
            return railroad.yard(lanes, "in an order that the ranker picks", marked)
        return railroad.switch(lanes)

    def _lane(self, edge: Edge, from_path: bool, depth: int) -> Lane:
        shape, marked = edge.shape, from_path and edge.on_path
        if self._parents[shape] > 1 or depth >= _DEEPEST:
            inline = _room_after(shape, _REPEATED) >= 0
        else:
            inline = marked or not from_path or _room_after(shape, _BESIDE_PATH) >= 0
        if inline:
            return Lane(self._figure(shape, marked, depth), edge.label, marked)
        if shape not in self._numbers:
            self._numbers[shape] = len(self._parts)
            self._parts.append(shape)
        return Lane(railroad.box(self._name(shape), marked, _PART_FILL, 2), edge.label, marked)

    def _name(self, part: Shape) -> str:
        return f"#{self._numbers[part]} {_sample(part)}".rstrip()


def _room_after(shape: Shape, room: int) -> int:
    """What is left of room for so many nodes once the shape is drawn in full. Negative if it doesn't fit."""
    room -= 1
    for edge in shape.edges:
        if room < 0:
            break
        room = _room_after(edge.shape, room)
    return room


def _sample(part: Shape) -> str:
    """The first words of one path through a part, to know it by."""
    words: list[str] = []
    waiting = [part]
    while waiting and len(words) < _SAMPLE_WORDS:
        shape = waiting.pop()
        if shape.kind == "word":
            words.append(shape.label)
        elif shape.kind == "alternatives":
            waiting.append(shape.edges[0].shape)
        else:
            waiting += [edge.shape for edge in reversed(shape.edges)]
    return " ".join(words) + "…" * bool(waiting)
