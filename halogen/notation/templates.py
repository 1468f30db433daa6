"""Puts each `:filler` in the place of the empty nodes of its `:template` that have its label."""

from dataclasses import dataclass, field

from halogen import limits
from halogen.errors import HalogenError, Place
from halogen.notation.references import MayRefer, nearest_label, relabel
from halogen.notation.refusals import byte_length, too_deep, too_long, too_many_nodes
from halogen.notation.structure import (
    FILLER,
    INSTANCE,
    TEMPLATE,
    Concept,
    Disjunction,
    Feature,
    Node,
    Value,
    Word,
    labels_in,
)


def expand_templates(root: Value, refers: MayRefer) -> Value:
    expander = _Expander(refers)
    expanded = expander.value(root, {}, 1)
    present = set(labels_in(expanded))
    aliases = {old: new for old, new in expander.aliases.items() if old not in present}
    return relabel(expanded, aliases, refers) if aliases else expanded


@dataclass(slots=True)
class _Filler:
    value: Value
    place: Place | None
    scope: dict[str, "_Filler"] = field(repr=False)  # The fillers that its own slots may name.
    uses: int = 0
    expanding: bool = False


class _Expander:
    """Measures the result as it grows, so that templates that double at each level are refused early."""

    def __init__(self, refers: MayRefer) -> None:
        self.refers = refers
        self.aliases: dict[str, str] = {}  # A template node and its body become one node, with the body's label.
        self.nodes = self.size = self.copies = 0

    def value(self, value: Value, scope: dict[str, _Filler], depth: int, is_filler: bool = False) -> Value:
        if not isinstance(value, Node | Disjunction):
            text = value.text if isinstance(value, Word) else value.name if isinstance(value, Concept) else value.label
            self.size += byte_length(text) + 2
            if self.size > limits.INPUT_BYTES:
                raise too_long()
            return value
        if depth > limits.DEPTH:
            raise too_deep()
        if isinstance(value, Node):
            names = {feature.name for feature in value.features}
            if TEMPLATE in names or FILLER in names:
                return self._template(value, scope, depth)
            if value.label is not None and INSTANCE not in names and not is_filler:
                if value.label in scope:
                    return self._slot(value, scope[value.label], scope, depth)
                if not names:
                    advice = nearest_label(value.label, scope)
                    raise HalogenError(f"no :filler has the label {value.label!r}{advice}", value.place)
        self.nodes += 1
        if self.nodes > limits.NODES:
            raise too_many_nodes()
        if isinstance(value, Disjunction):
            return Disjunction(tuple([self.value(option, scope, depth + 1, is_filler) for option in value.options]))
        return Node(self._features(value, scope, depth), value.label, value.place)

    def _features(self, node: Node, scope: dict[str, _Filler], depth: int) -> tuple[Feature, ...]:
        features = []
        for feature in node.features:
            if feature.name not in (TEMPLATE, FILLER):
                self.size += len(feature.name)
                features.append(Feature(feature.name, self.value(feature.value, scope, depth + 1), feature.place))
        return tuple(features)

    def _template(self, node: Node, outer: dict[str, _Filler], depth: int) -> Value:
        bodies = [feature for feature in node.features if feature.name == TEMPLATE]
        if not bodies:
            raise HalogenError(":filler needs a :template in the same node", node.place)
        if len(bodies) > 1:
            raise HalogenError(":template is repeated, but a node may have only one", bodies[1].place)
        scope = dict(outer)
        fillers = _fillers(node, scope)
        scope.update(fillers)
        body = self.value(bodies[0].value, scope, depth + 1)
        features = self._features(node, scope, depth)
        for label, filler in fillers.items():
            if not filler.uses:
                raise HalogenError(f"the :template has no empty node ({label}) for this :filler", filler.place)
        if node.label is not None and isinstance(body, Node) and body.label not in (None, node.label):
            self.aliases.setdefault(node.label, str(body.label))
        return _merged(body, features, node)

    def _slot(self, slot: Node, filler: _Filler, scope: dict[str, _Filler], depth: int) -> Value:
        if filler.expanding:
            raise HalogenError(f"the :filler {slot.label!r} contains itself: the templates form a cycle", slot.place)
        filler.expanding = True
        value = self.value(filler.value, filler.scope, depth, is_filler=True)
        filler.expanding = False
        filler.uses += 1
        value = _merged(value, self._features(slot, scope, depth), slot)
        if filler.uses == 1:
            return value
        # A later copy has labels of its own, so that a reference inside it stays inside it.
        self.copies += 1
        return relabel(value, {label: f"{label}'{self.copies}" for label in labels_in(value)}, self.refers)


def _fillers(node: Node, scope: dict[str, _Filler]) -> dict[str, _Filler]:
    fillers: dict[str, _Filler] = {}
    for feature in node.features:
        if feature.name == FILLER:
            label = _filler_label(feature.value)
            if label is None:
                raise HalogenError("a :filler must be a node with the label of the place that it fills", feature.place)
            if label in fillers:
                raise HalogenError(f"two fillers have the label {label!r}", feature.place)
            fillers[label] = _Filler(feature.value, feature.place, scope)
    return fillers


def _filler_label(value: Value) -> str | None:
    if isinstance(value, Disjunction):
        labels = {_filler_label(option) for option in value.options}
        return labels.pop() if len(labels) == 1 else None
    return value.label if isinstance(value, Node) else None


def _merged(value: Value, features: tuple[Feature, ...], replaced: Node) -> Value:
    """A value that takes the place of a node, and keeps that node's other features."""
    if isinstance(value, Node):
        return Node(value.features + features, value.label or replaced.label, value.place)
    if not features and isinstance(value, Disjunction):
        return value
    return Node((Feature(INSTANCE, value, replaced.place), *features), replaced.label, replaced.place)
