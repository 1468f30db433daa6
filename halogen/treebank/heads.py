"""Which daughter of a phrase is its head."""

from collections.abc import Sequence

from halogen.treebank.tree import Tree

VERBS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
ADJECTIVES = frozenset({"JJ", "JJR", "JJS"})
ADVERBS = frozenset({"RB", "RBR", "RBS", "WRB"})
CLAUSES = frozenset({"S", "SINV", "SQ", "SBAR", "SBARQ"})
NOUN_PHRASES = frozenset({"NP", "NML", "NX", "NAC", "WHNP"})
CONJUNCTIONS = frozenset({"CC", "CONJP"})

_Search = tuple[int, frozenset[str]]
_FIRST, _LAST = 0, -1


def _searches(*steps: tuple[int, str]) -> tuple[_Search, ...]:
    return tuple((end, frozenset(labels.split())) for end, labels in steps)


_VERB = " ".join(VERBS)
_NOMINAL = _searches(
    (_LAST, "NN NNS NNP NNPS NX NML PRP EX"),
    (_FIRST, "NP WHNP"),
    (_LAST, "$ #"),
    (_LAST, "CD QP"),
    (_LAST, "JJ JJR JJS ADJP VBG VBN FW"),
    (_LAST, "DT WDT WP"),
    (_LAST, "RB RBR RBS"),
)
_ADJECTIVAL = _searches(
    (_LAST, "JJ JJR JJS VBN VBG VBD"), (_FIRST, "ADJP"), (_LAST, "NN NNS NNP $ #"), (_LAST, "CD QP")
)
_ADVERBIAL = _searches((_LAST, "RB RBR RBS WRB"), (_FIRST, "ADVP"), (_LAST, "JJ JJR JJS IN RP"))
_PREPOSITIONAL = _searches((_FIRST, "IN TO"), (_FIRST, "VBG VBN RP"), (_FIRST, "PP"))
_CLAUSAL = _searches((_FIRST, "VP"), (_FIRST, f"{_VERB} MD"), (_FIRST, "S SQ SINV SBARQ"))

# For each phrase label, the searches to try in turn: from which end, and for which labels.
_RULES = {
    **dict.fromkeys(NOUN_PHRASES, _NOMINAL),
    **dict.fromkeys(("ADJP", "WHADJP"), _ADJECTIVAL),
    **dict.fromkeys(("ADVP", "WHADVP"), _ADVERBIAL),
    **dict.fromkeys(("PP", "WHPP"), _PREPOSITIONAL),
    **dict.fromkeys(("S", "SINV", "SQ"), _CLAUSAL),
    "VP": _searches((_FIRST, f"{_VERB} MD TO"), (_FIRST, "VP"), (_FIRST, "NN NNS JJ POS")),
    "SBAR": _searches((_FIRST, "S SQ SINV"), (_FIRST, "SBAR SBARQ FRAG")),
    "SBARQ": _searches((_FIRST, "SQ S SINV"), (_FIRST, "SBARQ FRAG")),
    "QP": _searches((_FIRST, "$ #"), (_LAST, "CD"), (_LAST, "NN NNS")),
    "PRN": _searches((_FIRST, "S SINV VP NP PP SBAR")),
}
_HEAD_LAST = NOUN_PHRASES | {"ADJP", "WHADJP", "ADVP", "WHADVP", "QP", "PRT"}


def head_index(label: str, children: Sequence[Tree]) -> int:
    """The position of the head among the daughters of a phrase with this label.

    An auxiliary heads its verb phrase, a preposition its phrase, a clause its SBAR, and the possessed noun, never the
    `'s`, a noun phrase. Null elements and punctuation are heads only when there is nothing else.
    """
    spoken = [i for i, child in enumerate(children) if not child.is_null] or list(range(len(children)))
    words = [i for i in spoken if not children[i].is_punctuation] or spoken
    words = [i for i in words if children[i].label not in ("POS", "CC") or label == "VP"] or words
    words = [i for i in words if not is_article(children[i])] or words
    if label in NOUN_PHRASES:
        words = [i for i in words if not _is_determiner(children, i)] or words
    for end, labels in _RULES.get(label, ()):
        found = [i for i in words if children[i].label in labels]
        if found:
            return found[end]
    predicates = [i for i in words if "PRD" in children[i].tags]
    return (predicates or words)[_LAST if label in _HEAD_LAST else _FIRST]


def _is_determiner(children: Sequence[Tree], i: int) -> bool:
    """Whether a possessive has its noun after it, unlike the one in "Marty's, a wine shop"."""
    return is_possessive(children[i]) and not any(
        after.label in (",", "PP", "SBAR") for after in children[i + 1 : i + 2]
    )


def is_article(tree: Tree) -> bool:
    return tree.label == "DT" and tree.word.lower() in ("the", "a", "an")


def is_possessive(tree: Tree) -> bool:
    return tree.label in NOUN_PHRASES and bool(tree.children) and tree.children[-1].label == "POS"
