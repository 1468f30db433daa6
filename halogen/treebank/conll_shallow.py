"""Makes a gold dependency tree into an input like those of the Surface Realisation shared task's shallow track."""

from halogen.notation.conll_table import Sentence
from halogen.notation.conllu import HINT, to_node
from halogen.notation.structure import Node
from halogen.treebank.dsif_case import without_initial_capital

_HINTED_RELATIONS = frozenset({"punct", "compound", "conj", "flat", "fixed"})
_SEPARATORS = frozenset({",", ";", ":", "-", "--", "..."})


def convert(sentence: Sentence, *, hints: bool = True, with_forms: bool = True) -> Node:
    """`hints` adds the task's order hints. Without `with_forms`, the words are lemmas that remain to be inflected."""
    offsets = _offsets(sentence) if hints else {}
    forms = without_initial_capital([(row.form, row.xpos or row.upos) for row in sentence.rows])
    rows = [
        row._replace(form=form, feats=(*row.feats, (HINT, offsets[row.id])) if row.id in offsets else row.feats)
        for row, form in zip(sentence.rows, forms, strict=True)
    ]
    return to_node(sentence._replace(rows=tuple(rows)), with_forms=with_forms)


def with_raised_marks(sentence: Sentence) -> Sentence:
    """A mark that sets off a modifier hangs on the modifier's governor, as in older releases of Universal Dependencies.

    The marks between conjuncts stay where they are.
    """
    dependents = sentence.dependents()
    raised: dict[int, int] = {}
    for head in sentence.rows:
        if head.head and head.relation != "conj":
            family = sorted([head.id, *(row.id for row in dependents[head.id])])
            outermost = [row for row in dependents[head.id] if row.id in (family[0], family[-1])]
            raised |= {row.id: head.head for row in outermost if row.form in _SEPARATORS and row.relation == "punct"}
    return sentence._replace(rows=tuple(row._replace(head=raised.get(row.id, row.head)) for row in sentence.rows))


def _offsets(sentence: Sentence) -> dict[int, str]:
    offsets: dict[int, str] = {}
    for head, dependents in sentence.dependents().items():
        hinted = [row.id for row in dependents if head and row.relation.partition(":")[0] in _HINTED_RELATIONS]
        before = sum(number < head for number in hinted)
        offsets |= {number: f"{rank - before + (number > head):+}" for rank, number in enumerate(sorted(hinted))}
    return offsets
