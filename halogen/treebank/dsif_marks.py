"""Hangs punctuation under the phrase that it encloses or sets off, as Universal Dependencies does.

Treebanks disagree on the level that a mark is attached at. A mark between conjuncts stays with the coordination, where
it says nothing about their order.
"""

from halogen.treebank.dsif_tree import CONJUNCT, MARK, Unit

_CLOSING = {"``": "''", "-LRB-": "-RRB-"}
_SEPARATORS = frozenset({",", ":"})

# How readily a phrase in each role is set off by commas. One in any other role never is.
_DETACHMENT = {
    **dict.fromkeys(("parataxis", "appos", "discourse", "vocative", "dislocated"), 3),
    **dict.fromkeys(("acl", "advcl", "ccomp"), 2),
    **dict.fromkeys(("obl", "nmod", "advmod"), 1),
}


def hang_marks(unit: Unit) -> None:
    """Moves marks from among the unit's daughters to below them."""
    if any(daughter.role == MARK for daughter in unit.daughters):
        members = _with_separators_hung(_with_pairs_hung(unit.members(), unit), unit)
        unit.daughters = [member for member in members if member is not unit]


def _with_pairs_hung(members: list[Unit], head: Unit) -> list[Unit]:
    """What stands between quotes or brackets becomes one constituent, unless it holds the head."""
    kept: list[Unit] = []
    opened: list[int] = []
    for member in members:
        kept.append(member)
        if member is head:
            opened.clear()
        elif member.role == MARK and member.pos in _CLOSING:
            opened.append(len(kept) - 1)
        elif member.role == MARK and opened and member.pos == _CLOSING[kept[opened[-1]].pos]:
            start = opened.pop()
            kept[start:] = _enclosed(kept[start:])
    return kept


def _enclosed(span: list[Unit]) -> list[Unit]:
    content = [unit for unit in span if unit.role != MARK]
    if not content or (len(content) > 1 and any(unit.role == CONJUNCT for unit in content)):
        return span
    main = max(reversed(content), key=lambda unit: bool(unit.phrase))
    main.adopt([unit for unit in span if unit is not main])
    if len(content) > 1:
        main.phrase = main.phrase or "NP"
    return [main]


def _with_separators_hung(members: list[Unit], head: Unit) -> list[Unit]:
    kept = []
    for i, member in enumerate(members):
        host = None
        if member is not head and member.role == MARK and member.pos in _SEPARATORS:
            neighbours = members[max(i - 1, 0) : i] + members[i + 1 : i + 2]
            outermost_first = neighbours if member.position < head.position else neighbours[::-1]
            hosts = [unit for unit in outermost_first if unit is not head and _detachment(unit)]
            host = max(hosts, key=_detachment, default=None)
        if host:
            host.adopt([member])
        else:
            kept.append(member)
    return kept


def _detachment(unit: Unit) -> int:
    return 0 if unit.role == "nmod:poss" else _DETACHMENT.get(unit.role.partition(":")[0], 0)
