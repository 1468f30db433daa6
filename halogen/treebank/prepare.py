"""Readies a tree for conversion: no null elements, no capital that tells a position, explicit coordinations."""

from halogen import limits
from halogen.errors import HalogenError
from halogen.treebank.coordinations import group_coordinations
from halogen.treebank.heads import ADJECTIVES, CLAUSES, NOUN_PHRASES, NOUNS
from halogen.treebank.tree import NULL, Tree

DISPLACED = "displaced"
"""The tag of an argument that stands at the front of its clause, away from its trace."""
ADVERBIAL = frozenset({"ADV", "BNF", "DIR", "EXT", "LOC", "MNR", "PRP", "TMP", "VOC"})

_ARGUMENT_LABELS = frozenset({"NP", "S", "SBAR", "SBARQ", "SQ", "SINV", "VP", "ADJP", "FRAG"})
# Any other phrase is an X, and a word under one of these labels has the unknown part of speech XX.
_PHRASES = frozenset(
    {
        *CLAUSES,
        *NOUN_PHRASES,
        *("VP", "PP", "ADJP", "ADVP", "QP", "UCP", "PRT", "PRN", "CONJP", "FRAG", "INTJ", "LST"),
        *("WHPP", "WHADJP", "WHADVP", "EDITED", "CODE"),
    }
)
_NAMES = frozenset({"NNP", "NNPS"})
_MAY_BE_NAMES = NOUNS | ADJECTIVES | {"CD", "FW", "SYM", "$", "LS", "ADD", "XX"}
_LETTERS = frozenset({"NN", "SYM", "LS", "FW"})
_SENTENCE_OPENERS = frozenset({"``", ":", "."})
_LONGEST_ACRONYM = 4


def prepare(tree: Tree) -> Tree:
    """A new tree; the given one is not changed."""
    if len(tree.leaves()) > limits.NODES:
        raise HalogenError(f"the number of words exceeds the limit of {limits.NODES:,}")
    prepared = _Copier(tree).copy(tree)
    if prepared is None:
        raise HalogenError("this tree has no words")
    if _depth(prepared) > limits.DEPTH:
        raise HalogenError(f"the tree's depth exceeds the limit of {limits.DEPTH}")
    return prepared


def _depth(tree: Tree) -> int:
    depth, level = 0, tree.children
    while level:
        depth, level = depth + 1, [child for phrase in level for child in phrase.children]
    return depth


class _Copier:
    """Copies a tree from left to right."""

    def __init__(self, tree: Tree) -> None:
        self.at_start = True
        self.in_quotes = False
        self.argument_traces = {
            index: _is_argument(phrase)
            for phrase in tree.subtrees()
            if phrase.children and (index := _trace_index(phrase)) is not None
        }

    def copy(self, tree: Tree) -> Tree | None:
        if tree.word:
            return None if tree.label == NULL else self._copy_word(tree)
        children = [copied for child in tree.children if (copied := self.copy(child))]
        if not children:
            return None
        tags = tree.tags | {DISPLACED} if self._is_displaced(tree) else tree.tags
        label = tree.label if tree.label in _PHRASES else "X"
        return Tree(label, group_coordinations(label, children), "", tags)

    def _is_displaced(self, tree: Tree) -> bool:
        if tree.index is not None and tree.index in self.argument_traces:
            return self.argument_traces[tree.index]
        return tree.label == "WHNP" or ("TPC" in tree.tags and _is_argument(tree))

    def _copy_word(self, leaf: Tree) -> Tree:
        word = leaf.word if leaf.word.islower() or _keeps_capitals(leaf, self.at_start) else leaf.word.lower()
        if leaf.label in _SENTENCE_OPENERS or any(map(str.isalpha, word)):
            self.at_start = leaf.label in _SENTENCE_OPENERS
        if leaf.label == '"':
            # MASC tags a straight quote as itself. Such quotes open and close by turns.
            self.in_quotes = self.at_start = not self.in_quotes
            return Tree("``" if self.in_quotes else "''", [], word)
        if word in ("the", "an") or (word == "a" and leaf.label not in _LETTERS):
            return Tree("DT", [], word)  # Whatever its tag, so that no article survives their removal.
        label = "XX" if leaf.label in _PHRASES else leaf.label
        return Tree(label, [], "I" if word == "i" and leaf.label == "PRP" else word)


def _trace_index(phrase: Tree) -> int | None:
    """The index of a phrase that is only the trace of a fronted one. CRAFT writes it on the phrase."""
    trace = phrase.children[0]
    if trace.label != NULL or trace.word != "*T*":
        return None
    return phrase.index if trace.index is None else trace.index


def _is_argument(phrase: Tree) -> bool:
    return "PRD" in phrase.tags or (phrase.label in _ARGUMENT_LABELS and not phrase.tags & ADVERBIAL)


def _keeps_capitals(leaf: Tree, at_start: bool) -> bool:
    if leaf.label in _NAMES:
        return True
    if leaf.label not in _MAY_BE_NAMES:
        return False
    if not at_start and not (leaf.label == "NNS" and leaf.word.istitle()):
        return True
    # "DNA", "mRNA" and "BMP2" are names under any tag; "Dogs" and "PAPERS" are not.
    word = leaf.word
    shouted = word.isalpha() and word.isupper() and len(word) > _LONGEST_ACRONYM
    return any(map(str.isupper, word[1:])) and not (shouted or word.istitle())
