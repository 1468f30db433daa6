"""A node as rules and learned models see it: a mapping from feature names to values."""

from dataclasses import dataclass
from typing import Any, NamedTuple

WORD = "word"
"""The head, if it is one word: its root form."""
CLASSES = "classes"
"""The lexicon's classes of that word, as a frozenset."""
HEAD = "head"
"""The head, if it is itself a phrase."""
CONJUNCT = "conjunct"
"""The heads of a coordination."""
SITE = "site"
"""Where in the input the phrase comes from. A phrase that a rule made has none."""


class Phrase(dict[str, Any]):
    """A property's value is a string; a relation's a Phrase or a Fork; a marker's any of the three.

    A feature that may repeat always holds a tuple of such values. Phrases compare by identity, so that a phrase with
    many below it is as cheap to hash as a leaf. Nothing changes one that another phrase or a forest holds.
    """

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__


@dataclass(slots=True, eq=False)
class Site:
    """A place in the input's tree: the phrase that stood there before any rule ran, and what governs it."""

    phrase: Phrase
    relation: str
    parent: "Site | None"
    size: int = 0
    """The number of words and marks at or below this place."""


class Decision(NamedTuple):
    """A rule with several outcomes, at the moment it fired."""

    rule: str
    outcomes: tuple[str, ...]
    """The names of all its outcomes, also those that failed later or went to another branch of the forest."""
    phrase: Phrase


@dataclass(slots=True, eq=False)
class Fork:
    """Alternative values, each with a log10 prior. With a `decision`, `outcomes` gives each one's index there."""

    options: tuple[Any, ...]
    priors: tuple[float, ...]
    decision: Decision | None = None
    outcomes: tuple[int, ...] = ()
    first_only: bool = False
    """Whether the options are in order of preference, and only the first that can be said counts."""


def values_of(held: Any) -> tuple[Any, ...]:
    """The values of a feature, whether it repeats, holds one, or is absent (None)."""
    return held if type(held) is tuple else () if held is None else (held,)
