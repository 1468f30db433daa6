"""The benchmark's levels: what each one removes from a fully specified input."""

from enum import Enum

from halogen.notation.structure import INSTANCE, Feature, Node, Word


class Removal(Enum):
    ORDER = "the order of the modifiers in one role"
    SIDES = "on which side of its head a modifier stands"
    DETERMINERS = "the common determiners, and the statement that there is none"
    PROPERTIES = "every property but the modal"
    MODALS = "the modal"


ORDER_LEVEL = "order"
"""The level whose inputs are unordered dependency trees, which another converter makes."""

LEVELS = {
    "full": frozenset[Removal](),
    "permute": frozenset({Removal.ORDER}),
    "nodir": frozenset({Removal.ORDER, Removal.SIDES}),
    "nodet": frozenset({Removal.DETERMINERS}),
    "nofeats": frozenset({Removal.PROPERTIES, Removal.MODALS}),
    "minimal": frozenset(Removal),
    ORDER_LEVEL: frozenset({Removal.ORDER}),
}

PROPERTIES = frozenset(
    {
        *("cat", "cat1", "number", "case", "mood", "tense", "person", "taxis", "aspect", "voice", "emphasis"),
        *("subject-position", "passive-subject-role", "dative-position", "dative-anchor", "particle-position"),
        *("contraction", "extraposed", "gap"),
    }
)
"""Those that the converter states, apart from `:modal`."""

_SIDED = frozenset({"premod", "withinmod", "postmod"})
_COMMON_DETERMINERS = frozenset({"the", "a", "any", "some"})


def reduce(node: Node, removals: frozenset[Removal]) -> Node:
    """The node without what the removals name. Scrambling removes the order."""
    if removals <= {Removal.ORDER}:
        return node
    dropped = (PROPERTIES if Removal.PROPERTIES in removals else frozenset()) | (
        {"modal"} if Removal.MODALS in removals else set()
    )
    return _reduce(node, dropped, Removal.SIDES in removals, Removal.DETERMINERS in removals, "")


def _reduce(node: Node, dropped: frozenset[str], sides: bool, determiners: bool, relation: str) -> Node:
    kept = []
    for feature in node.features:
        name, value = feature.name, feature.value
        if name in dropped or (determiners and _is_common_determiner(feature)):
            continue
        if sides and _tells_side(feature, relation):
            continue
        if isinstance(value, Node):
            reduced = _reduce(value, dropped, sides, determiners, name)
            if not reduced.features:
                continue  # An unsaid argument, or a clause that was nothing but an auxiliary.
            feature = Feature("adjunct" if sides and name in _SIDED else name, reduced)
        kept.append(feature)
    return Node(tuple(kept))


def _tells_side(feature: Feature, relation: str) -> bool:
    """A modifier needs `:rightpunc none` only at the front, and an object `:extraposed` only after a modifier."""
    return feature.name == "extraposed" or (relation in _SIDED and feature == Feature("rightpunc", Word("none")))


def _is_common_determiner(feature: Feature) -> bool:
    value = feature.value
    if isinstance(value, Word):
        is_common = value.text in _COMMON_DETERMINERS
        return (feature.name == "determiner" and value.text == "none") or (
            is_common and feature.name in ("determiner", "predet")
        )
    if not isinstance(value, Node) or feature.name not in _SIDED:
        return False
    # Deep in a flat phrase, as in "about half the", the treebank's determiner is a modifier.
    stated = {inner.name: inner.value.text if isinstance(inner.value, Word) else None for inner in value.features}
    return stated.get(INSTANCE) in _COMMON_DETERMINERS and stated.get("cat") == "dt" and len(stated) == 2
