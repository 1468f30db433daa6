"""Penn-style trees to DSIF: steps B to I and L of Ringger et al. 2004, section 6."""

from halogen import limits
from halogen.errors import HalogenError
from halogen.treebank.dsif_coordination import COORDINATION_HEAD, with_coordination
from halogen.treebank.dsif_marks import hang_marks
from halogen.treebank.dsif_roles import role_of
from halogen.treebank.dsif_tree import Unit
from halogen.treebank.heads import head_index
from halogen.treebank.tree import NULL, Tree

# Where treebanks differ, these follow the Wall Street Journal.
_PHRASES = {"NML": "NP", "NX": "NP", "NAC": "NP"} | dict.fromkeys(("TITLE", "HEADING", "CAPTION", "CIT"), "FRAG")
_TAGS = {"NFP": ":", "AFX": "JJ", "ADD": "NNP"}
_TAGS_BY_FORM = {";": ":", "--": ":"} | dict.fromkeys("([{", "-LRB-") | dict.fromkeys(")]}", "-RRB-")
_PREPOSITIONS = frozenset({"IN", "TO", "VBG", "VBN", "RP"})


def from_penn(tree: Tree) -> Unit:
    spoken = _without_nulls(tree)
    if spoken is None:
        raise HalogenError("this tree has no words")
    leaves = spoken.leaves()
    if len(leaves) > limits.NODES:
        raise HalogenError(f"the number of words exceeds the limit of {limits.NODES:,}")
    _pair_straight_quotes(leaves)
    root = _projection(spoken, {leaf: position for position, leaf in enumerate(leaves)}, 1)
    for unit in reversed(list(root.units())):
        hang_marks(unit)
    depths = {root: 1}
    for unit in root.units():
        depths |= dict.fromkeys(unit.daughters, _checked(depths[unit]) + 1)
    return root


def _checked(depth: int) -> int:
    """Structure for coordinations and paired marks can make a tree deeper than it was."""
    if depth > limits.DEPTH:
        raise HalogenError(f"the tree's depth exceeds the limit of {limits.DEPTH}")
    return depth


def _without_nulls(tree: Tree) -> Tree | None:
    """A copy without null elements or the phrases that hold nothing else, and with the usual tags."""
    if tree.label == NULL:
        return None
    if tree.word:
        return Tree(_TAGS_BY_FORM.get(tree.word) or _TAGS.get(tree.label, tree.label), [], tree.word, tree.tags)
    children = [child for child in map(_without_nulls, tree.children) if child]
    return Tree(tree.label, children, "", tree.tags) if children else None


def _pair_straight_quotes(leaves: list[Tree]) -> None:
    """MASC has one tag for opening and closing quotes. They alternate; an odd one at the end closes."""
    quotes = [leaf for leaf in leaves if leaf.label == '"']
    closes_first = len(quotes) % 2 == 1 and quotes[0] is not leaves[0] and quotes[-1] is leaves[-1]
    for count, quote in enumerate(quotes, closes_first):
        quote.label = "''" if count % 2 else "``"


def _projection(tree: Tree, positions: dict[Tree, int], depth: int) -> Unit:
    """Follows heads down to a word, which becomes the head of everything that was passed on the way."""
    phrase = "" if tree.word else _PHRASES.get(tree.label, tree.label)
    daughters = []
    while not tree.word:
        tree = with_coordination(tree)
        head = tree.children[_content_head(tree)]
        for child in tree.children:
            if child is not head:
                daughter = _projection(child, positions, _checked(depth + 1))
                daughter.role = role_of(child, tree)
                if daughter.role == "case" and daughter.pos == "TO":
                    daughter.pos = "IN"
                daughters.append(daughter)
        tree = head
    unit = Unit(tree.word, tree.label, positions[tree], phrase=phrase)
    unit.adopt(daughters)
    return unit


def _content_head(tree: Tree) -> int:
    """As in NLPWin, a main verb heads its auxiliaries, a noun its preposition, and a conjunction its conjuncts."""
    children = tree.children
    head = head_index(tree.label, children)
    candidates = [i for i, child in enumerate(children) if COORDINATION_HEAD in child.tags]
    if tree.label in ("VP", "SINV"):
        candidates += [i for i, child in enumerate(children) if child.label == "VP" and "TPC" not in child.tags]
    elif tree.label in ("PP", "WHPP") and children[head].label in _PREPOSITIONS:
        phrases = [i for i in range(head + 1, len(children)) if not children[i].word]
        candidates += sorted(phrases, key=lambda i: children[i].label in ("ADVP", "PRN"))
    return candidates[0] if candidates else head
