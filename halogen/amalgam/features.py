"""The function g of the paper: what a model may know about a constituent, as numbers that a decision tree can split.

Nothing here depends on the order of a unit's daughters. Only `Codebook` reads positions, and only in training trees.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from halogen.treebank.dsif_tree import CONJUNCT, MARK, Unit

HEAD_TYPES = ("adjectival", "nominal", "verbal", "conjunction", "other")
NOTHING = -1
"""The code of a parent, or of an earlier daughter, that is not there."""

_TYPE_BY_TAG_PREFIX = {
    "adjectival": ("JJ", "ADJ"),
    "nominal": ("N", "PRP", "PRO", "PNOUN", "CD", "$"),
    "verbal": ("V", "AUX", "MD"),
    "conjunction": ("CC", "CONJ", "KON"),
}
_LINKING_ROLES = frozenset({"case", "mark", "cc", "wh"})
_MODIFIER_KINDS = (
    {"nsubj", "csubj", "expl"},
    {"obj", "iobj"},
    {"ccomp", "xcomp"},
    {"aux", "cop"},
    {"det", "nummod"},
    {CONJUNCT},
)


class Description(NamedTuple):
    """A daughter's categorical features."""

    label: str
    role: str
    pos: str
    word: str
    link: str
    """Its preposition, subordinator, conjunction or wh-word."""
    ending: str
    """Stands in for a morphological analysis, where the treebank has none."""
    marks: str


LABEL, ROLE, POS = range(3)
ANCESTOR_COLUMNS = 5
"""Of a parent and a grandparent, only the features up to `link` are used."""

_MOST_VALUES = 300
_FEWEST_OCCURRENCES = 3


def head_type(unit: Unit) -> str:
    found = (name for name, prefixes in _TYPE_BY_TAG_PREFIX.items() if unit.pos.startswith(prefixes))
    return next(found, "other")


def describe(unit: Unit, as_head: bool = False) -> Description:
    """The whole constituent, or its head word alone."""
    word, ending = (unit.lemma or unit.form).lower(), unit.form[-2:].lower()
    if as_head:
        return Description(unit.pos, "head", unit.pos, word, "", ending, "")
    link = min((below.form.lower() for below in unit.daughters if below.role in _LINKING_ROLES), default="")
    marks = " ".join(sorted(below.form for below in unit.daughters if below.role == MARK))
    return Description(unit.label, unit.role, unit.pos, word, link, ending, marks)


class Codebook:
    """Numbers the values of each categorical feature, from those that tend to come first to those that come last.

    scikit-learn's trees split only on thresholds. In this order, one threshold parts values that behave differently,
    and two single out any value. Rare values share a code, which leaves the models lexicalized for frequent words only.
    """

    def __init__(self, trees: Iterable[Unit]) -> None:
        places: list[defaultdict[str, list[float]]] = [defaultdict(list) for _ in Description._fields]
        for unit in (unit for tree in trees for unit in tree.units() if unit.daughters):
            for rank, member in enumerate(unit.members()):
                for column, value in zip(places, describe(member, member is unit), strict=True):
                    column[value].append(rank / len(unit.daughters))
        self._codes = [_numbered(column) for column in places]
        self.frequent_labels, self.frequent_roles = (self._frequent(places, column) for column in (LABEL, ROLE))

    def _frequent(self, places: Sequence[dict[str, list[float]]], column: int, most: int = 24) -> list[int]:
        counts = Counter({value: len(seen) for value, seen in places[column].items() if value in self._codes[column]})
        return [self._codes[column][value] for value, _ in counts.most_common(most)]

    def size(self, column: int) -> int:
        return len(self._codes[column])

    def encode(self, unit: Unit, words: int, as_head: bool = False) -> list[int]:
        """The codes of the description, then the length in words, the number of daughters and their kinds."""
        values = describe(unit, as_head)
        row = [codes.get(value, codes[None]) for codes, value in zip(self._codes, values, strict=True)]
        if as_head or not unit.daughters:
            return [*row, 1, 0] + [0] * len(_MODIFIER_KINDS)
        roles = {below.role.partition(":")[0] for below in unit.daughters}
        return [*row, words, len(unit.daughters), *(not roles.isdisjoint(kind) for kind in _MODIFIER_KINDS)]


def _numbered(places: dict[str, list[float]]) -> dict[str | None, int]:
    """A code for each frequent value, and under None one for all the others."""
    ranked = sorted(places, key=lambda value: (-len(places[value]), value))
    frequent = [value for value in ranked[:_MOST_VALUES] if len(places[value]) >= _FEWEST_OCCURRENCES]
    pooled: dict[str | None, list[float]] = {value: places[value] for value in frequent}
    pooled[None] = [place for value in ranked[len(frequent) :] for place in places[value]] or [0.5]
    in_order = sorted(pooled, key=lambda value: sum(pooled[value]) / len(pooled[value]))
    return {value: code for code, value in enumerate(in_order)}
