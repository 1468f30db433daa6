"""Treebank trees as lessons: inputs at the benchmark's levels, each with the sentence that it should give."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from halogen.errors import HalogenError
from halogen.notation.conll_table import Sentence
from halogen.notation.structure import Input, Node
from halogen.ranker.weights import DEPENDENCIES, PHRASES
from halogen.treebank import conll_shallow, dsif
from halogen.treebank.convert import convert
from halogen.treebank.inputs import Entry
from halogen.treebank.levels import LEVELS, Removal, reduce
from halogen.treebank.tree import Tree

_LENGTHS = range(2, 71)
_NOT_PROSE = frozenset({"CODE", "EDITED", "X", "XX", "META"})
_MIDDLE_LEVELS = {
    LEVELS["permute"]: 1,
    LEVELS["nodir"]: 4,
    LEVELS["nodet"]: 2,
    LEVELS["nofeats"]: 2,
    LEVELS["nodet"] | LEVELS["nofeats"]: 2,
}
"""Every tree teaches `minimal`, `full` and one of these, with these odds. The last is how people write inputs."""
_SHARE_WITH_HINTS = 0.7


class Lesson(NamedTuple):
    """`kind` names the weights that rank this input."""

    kind: str
    input: Input
    permute: bool
    tokens: tuple[str, ...]


def is_usable(entry: Entry) -> bool:
    """Whether a tree is well-formed, of a moderate length, and free of markup and disfluencies."""
    if entry.tree is None or len(entry.tokens) not in _LENGTHS:
        return False
    return not isinstance(entry.tree, Tree) or not any(tree.label in _NOT_PROSE for tree in entry.tree.subtrees())


def lessons(entry: Entry, random: Random) -> list[Lesson]:
    """Those that the converters can make of a usable tree."""
    tree, found = entry.tree, []
    assert tree is not None
    try:
        found.append(_dependencies(dsif.convert(tree), dsif.projective_tokens(tree)))
        if isinstance(tree, Tree):
            found += _phrases(convert(tree), entry.tokens, random)
        elif _has_lemmas(tree):
            hints = random.random() < _SHARE_WITH_HINTS
            found.append(_dependencies(conll_shallow.convert(tree, hints=hints), entry.tokens))
    except HalogenError:
        pass
    return found


def _dependencies(root: Node, tokens: Iterable[str]) -> Lesson:
    return Lesson(DEPENDENCIES, Input(root), True, tuple(tokens))


def _phrases(root: Node, tokens: tuple[str, ...], random: Random) -> Iterator[Lesson]:
    middle = random.choices(list(_MIDDLE_LEVELS), list(_MIDDLE_LEVELS.values()))
    for level in (LEVELS["minimal"], LEVELS["full"], *middle):
        # Filling never adds a modal, so without its modals a sentence would not be in the forest.
        removals = level - {Removal.MODALS}
        yield Lesson(PHRASES, Input(reduce(root, removals)), Removal.ORDER in removals, tokens)


def _has_lemmas(sentence: Sentence) -> bool:
    return any(row.lemma for row in sentence.rows)
