"""Gives each coordination a phrase of its own, in which the conjuncts and the conjunction are marked."""

from dataclasses import replace

from halogen.treebank.heads import ADJECTIVES, ADVERBS, CLAUSES, CONJUNCTIONS, NOUNS, VERBS
from halogen.treebank.tree import Tree

# Marks of our own, in lower case so that no function tag can be mistaken for one.
COORDINATION_HEAD = "head"
COORDINATED = "conjunct"

_SEPARATORS = frozenset({",", ":"})
_PHRASE_OF_WORD = (
    dict.fromkeys(NOUNS | {"PRP", "CD"}, "NML")
    | dict.fromkeys(ADJECTIVES, "ADJP")
    | dict.fromkeys(ADVERBS, "ADVP")
    | dict.fromkeys(VERBS, "VP")
    | {"IN": "PP"}
)


def with_coordination(phrase: Tree) -> Tree:
    """The phrase with its coordinations marked, and bracketed where they are only a part of it."""
    while (changed := _with_last_coordination(phrase)) is not phrase:
        phrase = changed
    return phrase


def _with_last_coordination(phrase: Tree) -> Tree:
    children = phrase.children
    if phrase.label in ("CONJP", "QP") or any(COORDINATION_HEAD in child.tags for child in children):
        return phrase
    content = [i for i, child in enumerate(children) if _is_content(child)]
    if len(content) < 2:
        return phrase
    between = range(content[0], content[-1])
    conjunctions = [i for i in between if children[i].label in CONJUNCTIONS]
    if conjunctions:
        return _joined(phrase, conjunctions[-1])
    separators = [i for i in between if children[i].label in _SEPARATORS]
    if separators and _is_series([children[i] for i in content], phrase, children[separators[-1]]):
        return replace(phrase, children=_marked(children, separators[-1], content))
    return phrase


def _is_content(tree: Tree) -> bool:
    return not tree.is_punctuation and tree.label not in CONJUNCTIONS


def _kind(tree: Tree) -> str:
    return "S" if tree.label in CLAUSES - {"SBAR"} else _PHRASE_OF_WORD.get(tree.label, tree.label)


def _is_series(items: list[Tree], phrase: Tree, separator: Tree) -> bool:
    """Whether like phrases stand side by side with no conjunction. After a comma, a noun phrase is an appositive."""
    alike = all(not item.word and _kind(item) == _kind(phrase) and not item.tags for item in items)
    return alike and (phrase.label != "NP" or separator.word == ";")


def _joined(phrase: Tree, conjunction: int) -> Tree:
    children = list(phrase.children)
    left, right = _nearest_alike(children, conjunction)
    if _kind(children[right]) == "NML" and all(c.word and _is_content(c) for c in children[conjunction + 1 : right]):
        # In a flat noun phrase, the words after the conjunction modify the last conjunct: "wine and other goods".
        if right > conjunction + 1:
            children[conjunction + 1 : right + 1] = [Tree("NML", children[conjunction + 1 : right + 1])]
        right = conjunction + 1
    conjuncts = [*_earlier_conjuncts(children, left, any_kind=phrase.label == "UCP"), left, right]
    children = _marked(children, conjunction, conjuncts)
    start, end = conjuncts[0], right + 1
    if not any(map(_is_content, children[:start] + children[end:])):
        return replace(phrase, children=children)
    coordination = Tree(_kind(children[left]), children[start:end], "", children[left].tags - {COORDINATED})
    return replace(phrase, children=[*children[:start], coordination, *children[end:]])


def _nearest_alike(children: list[Tree], conjunction: int) -> tuple[int, int]:
    """The conjuncts on either side: the nearest two of one kind, or else the conjunction's neighbours."""
    before = [i for i in reversed(range(conjunction)) if _is_content(children[i])]
    after = [i for i in range(conjunction + 1, len(children)) if _is_content(children[i])]
    first_of_kind = {_kind(children[i]): i for i in reversed(after)}
    for left in before[:1] if children[before[0]].word else before:
        if _kind(children[left]) in first_of_kind:
            return left, first_of_kind[_kind(children[left])]
    return before[0], after[0]


def _earlier_conjuncts(children: list[Tree], left: int, any_kind: bool) -> list[int]:
    found = []
    separated = False
    for i in reversed(range(left)):
        if not _is_content(children[i]):
            separated = separated or children[i].label in _SEPARATORS | CONJUNCTIONS
        elif separated and (any_kind or _kind(children[i]) == _kind(children[left])):
            found.append(i)
            separated = False
        else:
            break
    return found[::-1]


def _marked(children: list[Tree], head: int, conjuncts: list[int]) -> list[Tree]:
    """Marks the daughters in place, since a word's identity gives its position."""
    children[head].tags |= {COORDINATION_HEAD}
    for i in conjuncts:
        children[i].tags |= {COORDINATED}
    return children
