"""Finds the preposition or subordinator of a phrase, and joins the words of a compound one."""

from halogen.treebank.tree import Tree

_COMPOUND_PREPOSITIONS = frozenset(
    {
        *("according to", "across from", "ahead of", "along with", "apart from", "as for", "as if", "as of"),
        *("as though", "as to", "aside from", "because of", "contrary to", "due to", "except for", "in case"),
        *("in order", "in that", "instead of", "next to", "now that", "off of", "out of", "outside of", "owing to"),
        *("prior to", "rather than", "regardless of", "so that", "such as", "such that", "thanks to", "together with"),
    }
)


def find_preposition(children: list[Tree]) -> tuple[str, list[Tree], list[Tree]] | None:
    """The preposition, and the daughters before and after it. None if no preposition has a phrase after it."""
    last = max((i for i, child in enumerate(children) if not child.is_punctuation), default=0)
    for i, child in enumerate(children[:last]):
        following = children[i + 1]
        if i + 1 < last and f"{child.word} {following.word}".lower() in _COMPOUND_PREPOSITIONS:
            return f"{child.word} {following.word}".lower(), children[:i], children[i + 2 :]
        if following.label == "PP" and any(not inner.is_punctuation for inner in following.children[1:]):
            compound = f"{child.word} {following.children[0].word}".lower()
            if compound in _COMPOUND_PREPOSITIONS:
                return compound, children[:i], following.children[1:] + children[i + 2 :]
        if child.word and child.label in ("IN", "TO"):
            return child.word, children[:i], children[i + 1 :]
    return None
