"""A sketch of a forest in Graphviz's DOT language."""

from halogen.explain.sketch import Shape, Sketch

_STYLES = {
    "word": "shape=box, style=rounded",
    "sequence": "shape=circle, width=0.15",
    "alternatives": "shape=hexagon",
    "bag": "shape=box, style=dashed",
    "cut": "shape=plaintext, fontcolor=gray40",
}
_TITLES = {"alternatives": "OR", "bag": "BAG"}
_MARKED = ', color="#b45309", penwidth=2'
# Graphviz reads backslash escapes and character entities in a label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def to_dot(sketch: Sketch) -> str:
    lines = [
        f'graph [label={_quoted(sketch.caption)}, labelloc=t, ordering=out, fontname="Helvetica"];',
        'node [fontname="Helvetica", height=0.15, margin="0.08,0.04"];',
        'edge [fontname="Helvetica", fontsize=10, arrowsize=0.6];',
    ]
    numbers, shapes = {sketch.root: 0}, [sketch.root]
    for shape in shapes:
        lines.append(f"n{numbers[shape]} [label={_quoted(_label(shape))}, {_STYLES[shape.kind]}];")
        for below, label, on_path in shape.edges:
            if below not in numbers:
                numbers[below] = len(shapes)
                shapes.append(below)
            lines.append(f"n{numbers[shape]} -> n{numbers[below]} [label={_quoted(label)}{_MARKED * on_path}];")
    return "digraph forest {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _label(shape: Shape) -> str:
    return f"{_TITLES[shape.kind]} {shape.label}".rstrip() if shape.kind in _TITLES else shape.label


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
