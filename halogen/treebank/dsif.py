"""Treebank trees to the Dependency Structure Input Format of Ringger et al. 2004: the benchmark's level `order`."""

from halogen.notation.conll_table import Sentence
from halogen.notation.structure import Feature, Node, Word
from halogen.treebank.dsif_case import without_initial_capital
from halogen.treebank.dsif_conll import from_conll
from halogen.treebank.dsif_penn import from_penn
from halogen.treebank.dsif_tree import CONJUNCT, Unit
from halogen.treebank.tree import Tree


def convert(tree: Tree | Sentence, iocc: bool = False) -> Node:
    """The unordered input for a tree. With `iocc`, conjuncts keep their order."""
    return to_node(reference(tree), iocc)


def reference(tree: Tree | Sentence) -> Unit:
    """The DSIF tree in the sentence's order."""
    root = from_penn(tree) if isinstance(tree, Tree) else from_conll(tree)
    units = sorted(root.units(), key=lambda unit: unit.position)
    for unit, form in zip(units, without_initial_capital([(unit.form, unit.pos) for unit in units]), strict=True):
        unit.form = form
    return root


def to_node(root: Unit, iocc: bool = False) -> Node:
    """Free daughters are written in an order that follows from their content alone."""
    return _node_and_content(root, iocc)[0]


def _node_and_content(unit: Unit, iocc: bool) -> tuple[Node, tuple[str, ...]]:
    properties = {
        "form": unit.form,
        "role": unit.role,
        "pos": unit.pos,
        "phrase": unit.phrase,
        "lemma": unit.lemma,
        "feats": unit.feats,
    }
    free: list[tuple[Node, tuple[str, ...]]] = []
    ordered: list[tuple[Node, tuple[str, ...]]] = []
    for daughter in unit.daughters:
        (ordered if iocc and daughter.role == CONJUNCT else free).append(_node_and_content(daughter, iocc))
    free.sort(key=lambda pair: pair[1])
    features = [Feature(name, Word(text)) for name, text in properties.items() if text]
    features += [Feature("dep", node) for node, _ in free] + [Feature("ordered-dep", node) for node, _ in ordered]
    content = (*properties.values(), *(text for _, below in free + ordered for text in below), "")
    return Node(tuple(features)), content


def projective_tokens(tree: Tree | Sentence) -> list[str]:
    """The words with every constituent in its right order. That is the sentence, unless its branches cross."""
    return [unit.form for unit in reference(tree).words()]
