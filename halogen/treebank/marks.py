"""Hangs each punctuation mark on a neighbouring constituent, and gathers a phrase's parts into one node."""

from dataclasses import dataclass
from itertools import groupby

from halogen.notation.structure import INSTANCE
from halogen.treebank.draft import Draft, Filler
from halogen.treebank.tree import Tree

MODIFIERS = ("premod", "withinmod", "postmod")

_NAMES = {".": "period", ",": "comma", "?": "question", "!": "exclamation", ":": "colon", ";": "semicolon"}
_OPENING = frozenset({"``", "-LRB-"})
_CLOSING = frozenset({"''", "-RRB-", "."})
_PAIRED = frozenset({"comma", "--", "-"})


@dataclass(slots=True)
class Part:
    """A daughter in its role. A word that the grammar supplies, such as an auxiliary, has no value."""

    role: str
    value: Draft | str | None = None
    is_head: bool = False
    """Whether marks beside it are the phrase's `:head-leftpunc` or `:head-rightpunc`."""


def assemble(phrase: Draft, sequence: list[Part | Tree]) -> Draft:
    """Adds the parts to the phrase. The trees in the sequence are punctuation marks."""
    parts = [item for item in sequence if isinstance(item, Part)]
    if len(parts) < len(sequence):
        parts = _hang_marks(phrase, sequence)
    for part in parts:
        if part.value is not None:
            phrase.add(part.role, part.value)
    # The grammar puts a comma after a clause that precedes another, unless it is told not to.
    for modifier in phrase.get("premod", ()):
        if isinstance(modifier, Draft) and modifier.is_clause and phrase.is_clause:
            modifier.setdefault("rightpunc", ["none"])
    return phrase


def surround(phrase: Draft, before: list[Tree], after: list[Tree]) -> Draft:
    """Puts marks around all that the phrase says. Those up to the last that ends a sentence are its `:punc`."""
    if before:
        phrase["leftpunc"] = [*_names(before), *phrase.get("leftpunc", ())]
    final = max((i + 1 for i, mark in enumerate(after) if mark.label == "."), default=0)
    if final:
        phrase["punc"] = [*phrase.get("punc", ()), *phrase.pop("rightpunc", ()), *_names(after[:final])]
    if after[final:]:
        phrase["rightpunc"] = [*phrase.get("rightpunc", ()), *_names(after[final:])]
    return phrase


def divide(marks: list[Tree], leftwards: bool) -> tuple[list[Tree], list[Tree]]:
    """Shares a run of marks between its neighbours. Those that neither open nor close go to the side given."""
    first_opening = next((i for i, mark in enumerate(marks) if mark.label in _OPENING), len(marks))
    closed = max((i + 1 for i, mark in enumerate(marks[:first_opening]) if mark.label in _CLOSING), default=0)
    cut = first_opening if leftwards else closed
    return marks[:cut], marks[cut:]


def _names(marks: list[Tree]) -> list[Filler]:
    return [_NAMES.get(mark.word, mark.word) for mark in marks]


def _hang_marks(phrase: Draft, sequence: list[Part | Tree]) -> list[Part]:
    parts: list[Part] = []
    position = 0
    for is_part, group in groupby(sequence, lambda item: isinstance(item, Part)):
        items = list(group)
        position += len(items)
        if is_part:
            parts += [item for item in items if isinstance(item, Part)]
            continue
        marks = [item for item in items if isinstance(item, Tree)]
        following = sequence[position] if position < len(sequence) else None
        if not parts:
            _hang_leading(phrase, marks, following, sequence[position + 1 : position + 3])
        elif isinstance(following, Part):
            _hang_between(phrase, parts, marks, following)
        else:
            _hang_trailing(phrase, parts[-1], marks)
    return parts


def _hang_leading(phrase: Draft, marks: list[Tree], first: Part | Tree | None, next_two: list[Part | Tree]) -> None:
    closed_at_once = any(isinstance(item, Tree) and item.label in ("''", "-RRB-") for item in next_two)
    own = first.value if closed_at_once and isinstance(first, Part) and first.role != INSTANCE else None
    surround(own if isinstance(own, Draft) else phrase, marks, [])


def _hang_trailing(phrase: Draft, last: Part, marks: list[Tree]) -> None:
    if isinstance(last.value, Draft) and last.role != INSTANCE and "leftpunc" in last.value:
        closing = next((i for i, mark in enumerate(marks) if mark.label == "."), len(marks))
        surround(last.value, [], marks[:closing])
        marks = marks[closing:]
    surround(phrase, [], marks)


def _hang_between(phrase: Draft, parts: list[Part], marks: list[Tree], following: Part) -> None:
    previous = parts[-1]
    to_previous, to_following = _can_host(previous) and previous.role != "possessor", _can_host(following)
    if all(part.is_head or part.role == "withinmod" for part in (previous, following)):
        # A clause's head marks go around its whole verb group, so they can't stand inside it.
        to_previous, to_following = not previous.is_head, not following.is_head
    if to_previous and to_following:
        left, right = divide(marks, _goes_left(previous, following))
    elif to_previous or to_following:
        left, right = (marks, []) if to_previous else ([], marks)
    else:
        # Between two function words, or inside a verb group, a mark can only be a modifier of its own.
        role = "withinmod" if previous.is_head and following.role != "particle" else "premod"
        role = "postmod" if "particle" in (previous.role, following.role) else role
        parts += [Part(role, Draft.of(mark.word, cat="sym")) for mark in marks]
        return
    if isinstance(previous.value, Draft):
        surround(previous.value, [], left)
    elif left:
        phrase["head-rightpunc"] = [*phrase.get("head-rightpunc", ()), *_names(left)]
    if isinstance(following.value, Draft):
        surround(following.value, right, [])
    elif right:
        phrase["head-leftpunc"] = [*phrase.get("head-leftpunc", ()), *_names(right)]


def _can_host(part: Part) -> bool:
    return part.is_head or isinstance(part.value, Draft)


def _goes_left(previous: Part, following: Part) -> bool:
    """A separating mark belongs to the modifier that it sets off, and so to the neighbour farther from the head."""
    if previous.role in MODIFIERS and isinstance(previous.value, Draft):
        opened = any(isinstance(mark, str) and mark in _PAIRED for mark in previous.value.get("leftpunc", ()))
        if previous.role != "postmod" or (opened and following.role not in MODIFIERS):
            return True
    if following.role in MODIFIERS:
        return False
    return previous.role == "topic" or following.is_head or following.role == INSTANCE
