"""Unordered dependency trees in CoNLL-U, as inputs.

A word gives its lemma, tags, relation and features. Its id serves only to find its dependents, and where it has a
lemma its form is never read.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from halogen.errors import HalogenError
from halogen.notation.conll_table import Row, Sentence, read_sentences
from halogen.notation.structure import Feature, Input, Node, Unreadable, Word

HINT = "lin"
"""The shared task's feature: -1 is the nearest hinted word before its head, +2 the second one after it."""

_OFFSET = re.compile(r"[-+]?0*[1-9][0-9]{0,8}")
_NOT_MORPHOLOGY = frozenset({HINT, "original_id"})


class _Subtree(NamedTuple):
    """Sorts by size and content, never by ids."""

    size: int
    content: tuple[str, ...]
    offset: int
    node: Node


def read_conllu(lines: Iterable[str], file: str) -> Iterator[Input | Unreadable]:
    """One input for each sentence, with its `sent_id` as `id`."""
    for sentence in read_sentences(lines, file):
        metadata = (("id", sentence.comments["sent_id"]),) if "sent_id" in sentence.comments else ()
        try:
            yield Input(to_node(sentence), metadata, sentence.place)
        except HalogenError as error:
            yield Unreadable(error, metadata)


def to_node(sentence: Sentence, *, with_forms: bool = False) -> Node:
    """The tree of a sentence. Of several roots, the one with the most words governs the others.

    If no word has a lemma, the second column holds the lemmas, as in the Surface Realisation shared task.
    `with_forms` adds each word's form to its lemma, which leaves only the order open.
    """
    if sentence.error:
        raise sentence.error
    if not any(row.lemma for row in sentence.rows):
        sentence = sentence._replace(rows=tuple(row._replace(lemma=row.form) for row in sentence.rows))
    dependents = sentence.dependents()

    def build(row: Row, strays: Iterable[_Subtree] = ()) -> _Subtree:
        return _subtree(row, [*map(build, dependents[row.id]), *strays], with_forms)

    if len(dependents[0]) == 1:
        return build(dependents[0][0]).node
    roots = [(build(row._replace(relation="parataxis")), row) for row in dependents[0]]
    *others, (_, main) = sorted(roots, key=lambda root: root[0][:2])
    return build(main, [subtree for subtree, _ in others]).node


def _subtree(row: Row, below: list[_Subtree], with_forms: bool) -> _Subtree:
    morphology = "|".join(sorted(f"{key}={value}" for key, value in row.feats if key.lower() not in _NOT_MORPHOLOGY))
    columns = {
        "form": row.form if with_forms or not row.lemma else "",
        "lemma": row.lemma,
        "pos": row.xpos or row.upos,
        "role": row.relation or "dep",
        "feats": morphology,
    }
    features = [Feature(name, Word(text), row.place) for name, text in columns.items() if text]
    below.sort(key=lambda subtree: (subtree.offset, subtree.size, subtree.content))
    features += [Feature(_relation(subtree.offset), subtree.node, subtree.node.place) for subtree in below]
    offset = _offset(row)
    content = (*columns.values(), str(offset), *(text for subtree in below for text in subtree.content), "")
    return _Subtree(1 + sum(subtree.size for subtree in below), content, offset, Node(tuple(features), None, row.place))


def _offset(row: Row) -> int:
    hint = row.feature(HINT)
    if hint and not _OFFSET.fullmatch(hint):
        raise HalogenError(f"{HINT}= takes a number such as -1 or +2, not {hint[:40]!r}", row.place)
    return int(hint or 0)


def _relation(offset: int) -> str:
    return "dep-before" if offset < 0 else "dep-after" if offset > 0 else "dep"
