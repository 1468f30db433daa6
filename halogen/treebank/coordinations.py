"""Gives each coordination a bracket of its own, where the treebank leaves it flat among shared words."""

from halogen.treebank.heads import ADJECTIVES, ADVERBS, CLAUSES, CONJUNCTIONS, NOUN_PHRASES, NOUNS, VERBS
from halogen.treebank.tree import Tree

COORDINATION = "coordination"
"""The tag of a bracket that holds conjuncts and what stands between them, and nothing else.

The converter's own tags are in lower case, which those of a treebank never are.
"""
CONJUNCT = "conjunct"

_KINDS = {
    **dict.fromkeys(NOUNS | NOUN_PHRASES | {"PRP"}, "NP"),
    **dict.fromkeys(VERBS | {"VP", "MD"}, "VP"),
    **dict.fromkeys(ADJECTIVES | {"ADJP"}, "ADJP"),
    **dict.fromkeys(ADVERBS | {"ADVP"}, "ADVP"),
    **dict.fromkeys((CLAUSES - {"SBAR"}) | {"FRAG"}, "S"),
}
_ASIDES = frozenset({"ADVP", "RB", "PP", "PRN", "INTJ", "EDITED", "CODE", "XX", "LST", "SBAR", "S"})
_CORRELATIVES = frozenset({"both", "either", "neither"})
_SEPARATORS = frozenset({",", ";"})


def group_coordinations(label: str, children: list[Tree]) -> list[Tree]:
    """The daughters of a phrase, with each run of conjuncts as one daughter."""
    if len(children) < 2:
        return children
    position = 1
    while position < len(children):
        conjuncts = _conjuncts_around(label, children, position) if children[position].label in CONJUNCTIONS else []
        if conjuncts:
            children, position = _grouped(children, conjuncts)
        position += 1
    listed = _listed_conjuncts(label, children)
    return _grouped(children, listed)[0] if listed else children


def _kind(tree: Tree) -> str:
    return _KINDS.get(tree.label, tree.label)


def _is_content(tree: Tree) -> bool:
    return not tree.is_punctuation and tree.label not in CONJUNCTIONS and tree.label != "POS"


def _conjuncts_around(label: str, children: list[Tree], position: int) -> list[int]:
    """The positions of the conjuncts in the coordination whose first conjunction is at this position."""
    before = [i for i in range(position - 1, -1, -1) if _is_content(children[i])]
    after = [i for i in range(position + 1, len(children)) if _is_content(children[i])]
    if not before or not after:
        return []
    left, right = _like_pair(children, before, after)
    if (
        label in CLAUSES
        and _kind(children[left]) != _kind(children[right])
        and children[right].label in _ASIDES - {"S"}
    ):
        return []  # "Yesterday, but only briefly, he came": the conjunction leads a modifier.
    conjuncts = [left, right]
    for i in before[before.index(left) + 1 :]:
        separated = any(child.word in _SEPARATORS for child in children[i + 1 : conjuncts[0]])
        like = _kind(children[i]) == _kind(children[left]) and not children[i].tags - children[left].tags
        if not separated or not (like or label == "UCP"):
            break
        conjuncts.insert(0, i)
    for i in after[after.index(right) + 1 :]:
        joined = any(child.label in CONJUNCTIONS for child in children[conjuncts[-1] : i])
        if joined and _kind(children[i]) == _kind(children[right]):
            conjuncts.append(i)
        elif children[i].label not in _ASIDES:
            break
    return conjuncts


def _like_pair(children: list[Tree], before: list[int], after: list[int]) -> tuple[int, int]:
    """The nearest daughters of one kind on either side, looking past asides; failing that, the nearest of any."""
    for left in _up_to_first_solid(children, before):
        for right in _up_to_first_solid(children, after):
            if _kind(children[left]) == _kind(children[right]):
                return left, right
    return before[0], after[0]


def _up_to_first_solid(children: list[Tree], positions: list[int]) -> list[int]:
    solid = next((n for n, i in enumerate(positions) if children[i].label not in _ASIDES), len(positions))
    return positions[: solid + 1]


def _listed_conjuncts(label: str, children: list[Tree]) -> list[int]:
    """Clauses or verb phrases side by side with no conjunction, as in "We came; we saw"."""
    kind = _KINDS.get(label)
    if kind not in ("S", "VP") or any(child.word and _kind(child) == "VP" for child in children):
        return []
    verb_phrases = [i for i, child in enumerate(children) if child.label == "VP"]
    clauses = [i for i, child in enumerate(children) if _kind(child) == "S" and child.tags <= {"IMP", COORDINATION}]
    listed = verb_phrases or clauses
    return listed if len(listed) > 1 and not any("SBJ" in child.tags for child in children[listed[0] :]) else []


def _grouped(children: list[Tree], conjuncts: list[int]) -> tuple[list[Tree], int]:
    """The daughters with these conjuncts under one bracket, and that bracket's position."""
    start, end = conjuncts[0], conjuncts[-1] + 1
    if start and (children[start - 1].word in _CORRELATIVES or children[start - 1].label == "CONJP"):
        start -= 1
    first, last = children[conjuncts[0]], children[conjuncts[-1]]
    tags = (first.tags & last.tags) | {COORDINATION}
    for i in conjuncts:
        children[i].tags |= {CONJUNCT}
    return [*children[:start], Tree(last.label, children[start:end], "", tags), *children[end:]], start
