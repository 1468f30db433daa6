"""The `say` part of a rule, compiled, and the forest node that its pieces make."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from math import comb
from typing import Any, NamedTuple, TypeAlias

from halogen import spelling
from halogen.forest import CAPITAL, SILENCE, Bag, Daughter, Forest, Sequence
from halogen.phrase import CLASSES, HEAD, WORD, Fork, Phrase
from halogen.rules.definitions import Definitions
from halogen.rules.edits import EditCompiler, Getter
from halogen.rules.syntax import Syntax, parts

_WORD_ROLE = "word"


class Piece(NamedTuple):
    """What one item of `say` stands for. It may take a `feature` out of the phrase."""

    role: str
    get: Getter
    feature: str | None = None
    flags: frozenset[str] = frozenset()
    is_rest: bool = False


@dataclass(slots=True)
class Interleaving:
    """Strands that each keep their own order and mix freely with each other."""

    strands: list[list[Any]]


Said: TypeAlias = tuple[Forest, str, Any]
"""A piece's forest, role and value."""


class Layout:
    """A rule's pieces, the features that they take, and whether they say the rest of the phrase."""

    def __init__(self, pieces: list[Piece | Interleaving], taken: frozenset[str], says_rest: bool) -> None:
        self.says_word = WORD in taken
        self.taken = taken
        self.says_rest = says_rest
        self.pieces_for = lru_cache(maxsize=512)(partial(_present, pieces))
        """The pieces that are left for a phrase that has these of the taken features."""


def _present(pieces: list[Piece | Interleaving], features: frozenset[str]) -> list[Piece | Interleaving]:
    kept = []
    for piece in pieces:
        if isinstance(piece, Interleaving):
            kept += interleave([_present(strand, features) for strand in piece.strands])
        elif piece.feature is None or piece.feature in features:
            kept.append(piece)
    return kept


class LayoutCompiler:
    def __init__(self, definitions: Definitions, edits: EditCompiler) -> None:
        self._definitions = definitions
        self._edits = edits

    def layout(self, syntax: Syntax, says_word: bool) -> Layout:
        inner = list(parts(syntax))
        taken = [part[1] for part in inner if part[0] == "taken"] + ([WORD, CLASSES] if says_word else [])
        return Layout(self._pieces(syntax), frozenset(taken), ["rest"] in inner)

    def _pieces(self, syntax: Syntax) -> list[Piece | Interleaving]:
        return [self._piece(piece) for piece in syntax[1:]]

    def _piece(self, syntax: Syntax) -> Piece | Interleaving:
        match syntax:
            case ["free", *strands]:
                return Interleaving([self._pieces(strand) for strand in strands])
            case ["capital"]:
                return Piece(_WORD_ROLE, _constant(CAPITAL))
            case ["literal", text]:
                return Piece(_WORD_ROLE, _constant(spelling.word(text) if text else None))
        get, source = self._edits.value(syntax), syntax
        while source[0] == "edited" or (source[0] == "call" and len(source) == 3):
            source = source[1 if source[0] == "edited" else 2]
        match source:
            case ["taken", feature]:
                return Piece(feature, get, feature, self._definitions.declaration(feature).flags)
            case ["rest"]:
                return Piece(HEAD, get, is_rest=True)
            case ["variable", name]:
                return Piece(name[1:], get)
        return Piece(_WORD_ROLE, get)


def _constant(value: Any) -> Callable[[Any], Any]:
    return lambda bindings: value


def interleave(strands: list[list[Any]]) -> list[Any]:
    """The elements that these strands add to a sequence: an Interleaving only if there is a choice of order."""
    strands = [strand for strand in strands if strand]
    return [Interleaving(strands)] if len(strands) > 1 else strands[0] if strands else []


def arrange(elements: list[Said | Interleaving], mother: Phrase) -> Forest:
    forests = [element[0] for element in elements if type(element) is tuple]
    if len(forests) == len(elements):
        return forests[0] if len(forests) == 1 else Sequence(tuple(forests)) if forests else SILENCE
    said: list[Said] = []
    after: list[int] = []
    orders = _constrain(elements, 0, said, after)
    daughters = [Daughter(role, _representative(value)) for _, role, value in said]
    return Bag(tuple([forest for forest, _, _ in said]), tuple(after), orders, mother, tuple(daughters))


def _constrain(elements: list[Any], earlier: int, said: list[Said], after: list[int]) -> int:
    """List the elements' items with the mask of those that must precede each, and count their orders."""
    orders = 1
    for element in elements:
        start = len(said)
        if type(element) is Interleaving:
            for strand in element.strands:
                before = len(said)
                orders *= _constrain(strand, earlier, said, after)
                orders *= comb(len(said) - start, len(said) - before)
        else:
            said.append(element)
            after.append(earlier)
        earlier |= (1 << len(said)) - (1 << start)
    return orders


def _representative(value: Any) -> Phrase | str:
    while type(value) is Fork:
        value = value.options[0]
    return value if isinstance(value, Phrase | str) else str(value.text)
