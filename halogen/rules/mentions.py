"""Turning an input's references and inverse relations into features that rules can test.

A node that is mentioned more than once gets an ID. Its description stands at the most prominent of its mentions, and
the others become nodes with that ID and MENTION. The lowest node above them all BINDS the ID.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from halogen.notation.schema import Schema
from halogen.notation.structure import INSTANCE, Disjunction, Feature, Node, Reference, Value, Word
from halogen.rules.definitions import BINDS, ID, INVERSE, MENTION, SAME_AS

_INVERSE_SUFFIX = "-of"


class _Step(NamedTuple):
    """The way from a node down through one of its features. A step through a disjunction has no relation."""

    node: Node | Disjunction
    relation: str | None


_Path = tuple[_Step, ...]


def resolve(root: Value, schema: Schema) -> Value:
    if not _has_mentions(root):
        return root
    root = _inverted(root, schema, count())
    root = _promoted(root, schema)
    descriptions, mentions = _occurrences(root)
    binders: dict[int, list[str]] = defaultdict(list)
    for label, paths in mentions.items():
        node, path = descriptions[label]
        binders[id(_lowest_common([(*path, _Step(node, None)), *paths]))].append(label)
    return _marked(root, set(mentions), binders)


def _has_mentions(value: Value) -> bool:
    if type(value) is Node:
        for feature in value.features:
            if feature.name.endswith(_INVERSE_SUFFIX) or (
                type(feature.value) is not Word and _has_mentions(feature.value)
            ):
                return True
        return False
    if type(value) is Disjunction:
        return any([_has_mentions(option) for option in value.options])  # noqa: C419  (a generator costs C stack)
    return type(value) is Reference


def _inverted(value: Value, schema: Schema, numbers: Iterator[int]) -> Value:
    if type(value) is Disjunction:
        return Disjunction(tuple([_inverted(option, schema, numbers) for option in value.options]))
    if type(value) is not Node:
        return value
    label, features = value.label, []
    for feature in value.features:
        name, daughter = feature.name, _inverted(feature.value, schema, numbers)
        declaration = schema.find(name)
        if declaration and "inverse" in declaration.flags:
            label = label or f" {next(numbers)}"  # No label of the notation has a space.
            name, daughter = INVERSE, _with(daughter, Feature(name.removesuffix(_INVERSE_SUFFIX), Reference(label)))
        features.append(Feature(name, daughter, feature.place))
    return Node(tuple(features), label, value.place)


def _with(value: Value, feature: Feature) -> Value:
    if type(value) is Disjunction:
        return Disjunction(tuple([_with(option, feature) for option in value.options]))
    if type(value) is Node and all(own.name != feature.name for own in value.features):
        return replace(value, features=(*value.features, feature))
    return Node((Feature(INSTANCE, value), feature))


def _occurrences(root: Value) -> tuple[dict[str, tuple[Node, _Path]], dict[str, list[_Path]]]:
    descriptions: dict[str, tuple[Node, _Path]] = {}
    mentions: dict[str, list[_Path]] = defaultdict(list)

    def visit(value: Value, path: _Path) -> None:
        if type(value) is Reference:
            mentions[value.label].append(path)
        elif type(value) is Disjunction:
            for option in value.options:
                visit(option, (*path, _Step(value, None)))
        elif type(value) is Node:
            if value.label:
                descriptions.setdefault(value.label, (value, path))
            for feature in sorted(value.features, key=lambda feature: feature.name):
                visit(feature.value, (*path, _Step(value, feature.name)))

    visit(root, ())
    return descriptions, mentions


def _promoted(root: Value, schema: Schema) -> Value:
    """Swap each description with a mention that outranks it, so that no pronoun commands its own antecedent."""
    descriptions, mentions = _occurrences(root)
    ranks = {
        name: ("leading" not in each.flags, "prominent" not in each.flags, position)
        for position, (name, each) in enumerate(schema.declarations.items())
    }
    lowest = (True, True, len(ranks))
    controlling = {name for name, each in schema.declarations.items() if "controls" in each.flags}
    homes: dict[str, _Step] = {}
    for label, paths in mentions.items():
        own = descriptions[label][1]
        for path in sorted(paths, key=lambda path: (len(path), ranks.get(path[-1].relation or "", lowest))):
            step, below = path[-1], own[len(path) - 1 :]
            commands = below and below[0].node is step.node and all(each.relation for each in (step, *below))
            if not commands:
                continue
            rank, rival = ranks.get(step.relation or "", lowest), ranks.get(below[0].relation or "", lowest)
            if rank < rival or (step.relation in controlling and len(below) > 1 and rival[:2] == lowest[:2]):
                homes[label] = step
                break
    moved = {label: descriptions[label][0] for label in homes}

    def rebuilt(value: Value, step: _Step | None) -> Value:
        if type(value) is Reference and step and (home := homes.get(value.label)):
            if home.node is not step.node or home.relation != step.relation:
                return value
            value = moved[value.label]
            del homes[str(value.label)]
        elif type(value) is Node and moved.get(value.label or "") is value:
            return Reference(str(value.label))
        if type(value) is Disjunction:
            return Disjunction(tuple([rebuilt(option, None) for option in value.options]))
        if type(value) is not Node:
            return value
        features = [replace(each, value=rebuilt(each.value, _Step(value, each.name))) for each in value.features]
        return replace(value, features=tuple(features))

    return rebuilt(root, None) if homes else root


def _lowest_common(paths: list[_Path]) -> Node | None:
    lowest = None
    for first, *others in zip(*paths, strict=False):
        if any(other.node is not first.node for other in others):
            break
        if type(first.node) is Node:
            lowest = first.node
    return lowest


def _marked(value: Value, labels: set[str], binders: dict[int, list[str]]) -> Value:
    if type(value) is Reference:
        return Node((Feature(ID, Word(value.label)), Feature(MENTION, Word("+"))))
    if type(value) is Disjunction:
        return Disjunction(tuple([_marked(option, labels, binders) for option in value.options]))
    if type(value) is not Node:
        return value
    features: list[Feature] = []
    several = sum(feature.name == INSTANCE for feature in value.features) > 1
    for feature in value.features:
        marked = _marked(feature.value, labels, binders)
        is_head = feature.name == SAME_AS or (feature.name == INSTANCE and not several)
        if is_head and type(feature.value) is Reference and type(marked) is Node and value.label not in labels:
            features += marked.features
        else:
            features.append(Feature(INSTANCE if is_head else feature.name, marked, feature.place))
    features += [Feature(BINDS, Word(label)) for label in binders.get(id(value), ())]
    if value.label in labels:
        features.append(Feature(ID, Word(str(value.label))))
    return replace(value, features=tuple(features))
