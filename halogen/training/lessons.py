"""Treebank trees as lessons: inputs at the benchmark's levels, each with the sentence that it should give."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from halogen.errors import HalogenError
from halogen.notation.conll_table import Sentence
from halogen.notation.structure import INSTANCE, Input, Node, Word
from halogen.phrase import WORD
from halogen.ranker.weights import DEPENDENCIES, PHRASES
from halogen.rules.rewriting import Guide
from halogen.treebank import conll_shallow, dsif
from halogen.treebank.convert import convert
from halogen.treebank.inputs import Entry
from halogen.treebank.levels import LEVELS, Removal, reduce
from halogen.treebank.tree import Tree

_LENGTHS = range(2, 71)
_NOT_PROSE = frozenset({"CODE", "EDITED", "X", "XX", "META"})
_SHARES = {
    LEVELS["minimal"]: 1.0,
    LEVELS["nofeats"]: 1.0,
    LEVELS["nodet"]: 0.8,
    LEVELS["nodir"]: 0.6,
    LEVELS["nodet"] | LEVELS["nofeats"]: 0.15,  # How people write inputs.
    LEVELS["permute"]: 0.15,
    LEVELS["full"]: 0.2,
}
"""The share of trees that teach each level. What one level teaches carries over to another only in part."""


class Lesson(NamedTuple):
    """`kind` names the weights that rank this input. The `guide` knows values that the input no longer states."""

    kind: str
    input: Input
    permute: bool
    tokens: tuple[str, ...]
    guide: Guide | None = None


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
            found += _shallow(tree, entry.tokens, random)
    except HalogenError:
        pass
    return found


def _dependencies(root: Node, tokens: Iterable[str]) -> Lesson:
    return Lesson(DEPENDENCIES, Input(root), True, tuple(tokens))


def _shallow(sentence: Sentence, tokens: tuple[str, ...], random: Random) -> Iterator[Lesson]:
    """With and without order hints. Treebanks differ in where they hang a comma, so one of the two has them raised."""
    versions = random.sample([sentence, conll_shallow.with_raised_marks(sentence)], 2)
    for version, hints in zip(versions, (True, False), strict=True):
        yield _dependencies(conll_shallow.convert(version, hints=hints), tokens)


def _phrases(root: Node, tokens: tuple[str, ...], random: Random) -> Iterator[Lesson]:
    guide = _guide(root)
    for level, share in _SHARES.items():
        if random.random() < share:
            # Filling never adds a modal, so without its modals a sentence would not be in the forest.
            removals = level - {Removal.MODALS}
            yield Lesson(PHRASES, Input(reduce(root, removals)), Removal.ORDER in removals, tokens, guide)


def _guide(root: Node) -> Guide:
    """Wants for each word the values that it has anywhere in the full input. That spares most of the forest."""
    stated: dict[tuple[str, str], set[str]] = {}
    nodes = [root]
    for node in nodes:
        nodes += [feature.value for feature in node.features if isinstance(feature.value, Node)]
        words = {feature.name: feature.value.text for feature in node.features if isinstance(feature.value, Word)}
        words.pop("determiner", None)  # A compound's may be chosen on its head, and all are cheap to try.
        for name, value in words.items() if INSTANCE in words else ():
            stated.setdefault((name, words[INSTANCE]), set()).add(value)
    return lambda feature, phrase: stated.get((feature, phrase.get(WORD, "")), ())


def _has_lemmas(sentence: Sentence) -> bool:
    return any(row.lemma for row in sentence.rows)
