"""Gives an input random labels, and its features a random written order."""

from random import Random

from halogen.notation.structure import Feature, Node

_ALWAYS_FREE = frozenset({"dep"})
_FREE_IF_PERMUTED = _ALWAYS_FREE | {"premod", "withinmod", "postmod", "adjunct"}


def scramble(node: Node, permute: bool, random: Random) -> Node:
    """Repeated features keep their order among themselves, except dependents and, if asked, modifiers."""
    size = _size(node)
    labels = [f"h{number}" for number in range(1, size + 1)]
    random.shuffle(labels)
    return _scramble(node, _FREE_IF_PERMUTED if permute else _ALWAYS_FREE, labels, random)


def _size(node: Node) -> int:
    return 1 + sum([_size(feature.value) for feature in node.features if isinstance(feature.value, Node)])


def _scramble(node: Node, free: frozenset[str], labels: list[str], random: Random) -> Node:
    features = [
        Feature(feature.name, _scramble(feature.value, free, labels, random))
        if isinstance(feature.value, Node)
        else feature
        for feature in node.features
    ]
    shuffled = sorted(features, key=lambda _: random.random())
    if len({feature.name for feature in features}) < len(features):
        in_order: dict[str, list[Feature]] = {}
        for feature in reversed(features):
            in_order.setdefault(feature.name, []).append(feature)
        shuffled = [feature if feature.name in free else in_order[feature.name].pop() for feature in shuffled]
    return Node(tuple(shuffled), labels.pop())
