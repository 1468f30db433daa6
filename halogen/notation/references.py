"""Tells references from words, and checks that each one has exactly one node to refer to."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeAlias

from halogen.errors import HalogenError, Place, suggestion
from halogen.notation.schema import Schema
from halogen.notation.structure import Disjunction, Feature, Node, Reference, Value, Word

# Whether the feature of this name may hold a reference.
MayRefer: TypeAlias = Callable[[str], bool]
# What to put in the place of a mention, given its label and place. None leaves it as it is.
Resolver: TypeAlias = Callable[[Word | Reference, str, Place | None], Reference | None]

_LONGEST_COMPARED = 20


def nearest_label(label: str, known: Iterable[str]) -> str:
    """A suggestion for a misspelt label. Long ones get none, since thousands of them are slow to compare."""
    return suggestion(label, known) if len(label) <= _LONGEST_COMPARED else ""


def may_refer(schema: Schema, name: str) -> bool:
    declaration = schema.find(name)
    return declaration is not None and declaration.takes_references


def link(root: Value, labels: Iterable[str], refers: MayRefer) -> Value:
    """The same structure, in which each bare word that names another node is a reference."""
    counts = Counter(labels)

    def resolve(mention: Word | Reference, label: str, place: Place | None) -> Reference | None:
        if counts[label] > 1:
            raise HalogenError(f"{label!r} is referred to, but it is the label of {counts[label]} nodes", place)
        if not counts[label] and isinstance(mention, Reference):
            raise HalogenError(f"no node has the label {label!r}{nearest_label(label, counts)}", place)
        return Reference(label) if counts[label] else None

    return _Rewriter(refers, resolve, {}).value(root)


def relabel(root: Value, labels: dict[str, str], refers: MayRefer) -> Value:
    """The same structure with some labels changed, on the nodes and in their mentions."""

    def resolve(mention: Word | Reference, label: str, place: Place | None) -> Reference | None:
        return Reference(labels[label]) if label in labels else None

    return _Rewriter(refers, resolve, labels).value(root)


class _Rewriter:
    def __init__(self, refers: MayRefer, resolve: Resolver, labels: dict[str, str]) -> None:
        self.refers = refers
        self.resolve = resolve
        self.labels = labels

    def value(self, value: Value, feature: Feature | None = None, own_label: str | None = None) -> Value:
        if isinstance(value, Node):
            features = [Feature(f.name, self.value(f.value, f, value.label), f.place) for f in value.features]
            return Node(tuple(features), value.label and self.labels.get(value.label, value.label), value.place)
        if isinstance(value, Disjunction):
            return Disjunction(tuple([self.value(option, feature, own_label) for option in value.options]))
        if feature is None:
            return value
        if isinstance(value, Reference):
            if value.label == own_label:
                raise HalogenError(f"the node {own_label!r} can't be its own :{feature.name}", feature.place)
            return self.resolve(value, value.label, feature.place) or value
        if isinstance(value, Word) and value.bare and value.text != own_label and self.refers(feature.name):
            return self.resolve(value, value.text, feature.place) or value
        return value
