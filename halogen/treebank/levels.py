"""The benchmark's levels: what each one removes from a fully specified input."""

from enum import Enum

from halogen.notation.structure import INSTANCE, Feature, Node, Word


class Removal(Enum):
    ORDER = "the order of the modifiers in one role"
    SIDES = "on which side of its head a modifier stands"
    DETERMINERS = "the common determiners, and the statement that there is none"
    PROPERTIES = "every property but those of MODALS"
    MODALS = "what the grammar never fills: modals, emphatic do and contracted auxiliaries"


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

_PROPERTIES = frozenset(
    {
        *("cat", "cat1", "number", "case", "mood", "tense", "person", "taxis", "aspect", "voice"),
        *("subject-position", "passive-subject-role", "dative-position", "dative-anchor", "particle-position"),
        *("contraction", "extraposed", "gap"),
    }
)
_NEVER_FILLED = frozenset({"modal", "emphasis"})
_CONTRACTED_AUXILIARY = Feature("contraction", Word("auxiliary"))

_SIDED = frozenset({"premod", "withinmod", "postmod"})
_COMMON_DETERMINERS = frozenset({"the", "a", "any", "some"})


def reduce(node: Node, removals: frozenset[Removal]) -> Node:
    """The node without what the removals name. Scrambling removes the order."""
    if removals <= {Removal.ORDER}:
        return node
    return _Reducer(removals).reduce(node, "")


class _Reducer:
    def __init__(self, removals: frozenset[Removal]) -> None:
        self.sides = Removal.SIDES in removals
        self.determiners = Removal.DETERMINERS in removals
        self.modals = Removal.MODALS in removals
        self.names = {*(_PROPERTIES if Removal.PROPERTIES in removals else ()), *(_NEVER_FILLED if self.modals else ())}

    def reduce(self, node: Node, relation: str) -> Node:
        kept = []
        for feature in node.features:
            if self._removes(feature, relation):
                continue
            if isinstance(feature.value, Node):
                reduced = self.reduce(feature.value, feature.name)
                if not reduced.features:
                    continue  # An unsaid argument, or a clause that was nothing but an auxiliary.
                feature = Feature("adjunct" if self.sides and feature.name in _SIDED else feature.name, reduced)
            kept.append(feature)
        return Node(tuple(kept))

    def _removes(self, feature: Feature, relation: str) -> bool:
        if feature.name in self.names:
            return self.modals or feature != _CONTRACTED_AUXILIARY
        return (self.determiners and _is_common_determiner(feature)) or (self.sides and _tells_side(feature, relation))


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
