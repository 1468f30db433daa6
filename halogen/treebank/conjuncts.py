"""Converts a coordination into one node with several heads."""

from collections.abc import Callable
from itertools import pairwise

from halogen.notation.structure import INSTANCE
from halogen.treebank.coordinations import CONJUNCT
from halogen.treebank.draft import Draft, Filler
from halogen.treebank.heads import CONJUNCTIONS
from halogen.treebank.marks import divide, surround
from halogen.treebank.tree import Tree


def convert_coordination(
    tree: Tree, convert_conjunct: Callable[[Tree], Draft], convert: Callable[[Tree], Draft]
) -> Draft:
    def function_word(conjunction: Tree) -> Filler:
        words = conjunction.leaves()
        return words[0].word if len(words) == 1 else convert(conjunction)

    conjunctions, groups = _split(tree.children)
    conjuncts = [_convert_group(group, convert_conjunct) for group in groups]
    leading, *between, last = conjunctions
    coordination = Draft(conj=[function_word(last) if last and not any(between) else "none"])
    if leading:
        coordination.add("introconj", function_word(leading))
    if any(between):
        for i, conjunction in enumerate(conjunctions):
            if i and conjunction:
                conjuncts[i] = conjuncts[i].opened_by("introconj", function_word(conjunction))
    # Where the grammar would put a comma and the sentence has none.
    for conjunct in conjuncts[: -1 if coordination["conj"] == ["none"] else -2]:
        conjunct.setdefault("rightpunc", ["none"])
    coordination[INSTANCE] = [*conjuncts]
    return coordination


def _split(children: list[Tree]) -> tuple[list[Tree | None], list[list[Tree]]]:
    """For each conjunct, the conjunction before it, and the conjunct with the marks and asides on its two sides."""
    positions = [i for i, child in enumerate(children) if CONJUNCT in child.tags]
    conjunctions = [children[0] if positions[0] else None]
    groups = [[children[positions[0]]]]
    for previous, position in pairwise(positions):
        between = children[previous + 1 : position]
        cut = next((i for i, child in enumerate(between) if child.label in CONJUNCTIONS), None)
        before, after = divide(between, leftwards=True) if cut is None else (between[:cut], between[cut + 1 :])
        conjunctions.append(None if cut is None else between[cut])
        groups[-1] += before
        groups.append([*after, children[position]])
    return conjunctions, groups


def _convert_group(group: list[Tree], convert_conjunct: Callable[[Tree], Draft]) -> Draft:
    content = [i for i, child in enumerate(group) if not child.is_punctuation]
    start, end = content[0], content[-1] + 1
    conjunct = next(child for child in group if CONJUNCT in child.tags)
    whole = conjunct if end - start == 1 else Tree("VP" if conjunct.label == "VP" else "X", group[start:end])
    return surround(convert_conjunct(whole), group[:start], group[end:])
