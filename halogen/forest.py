"""The packed forest: a directed acyclic graph of words, sequences, alternatives and bags.

Every node knows its exact number of paths. Nodes compare by identity, and one may have many parents.
"""

from math import prod
from typing import Literal, NamedTuple, TypeAlias

from halogen.phrase import Decision, Phrase

WordKind = Literal["word", "liaison", "text", "capital"]


class Word:
    """A leaf, with its printed form and its treebank tokens.

    The form of a `liaison` word depends on the word after it, and may be nothing. `text` is printed byte for byte.
    `capital` has no text or tokens, and asks for a capital letter on the next word.
    """

    __slots__ = ("kind", "text", "tokens")
    paths = 1

    def __init__(self, text: str, tokens: tuple[str, ...], kind: WordKind = "word") -> None:
        self.text = text
        self.tokens = tokens
        self.kind = kind

    def __repr__(self) -> str:
        return f"Word({self.text!r})"


class Sequence:
    """Parts in a fixed order. With no parts, it says nothing."""

    __slots__ = ("parts", "paths")

    def __init__(self, parts: tuple["Forest", ...]) -> None:
        self.parts = parts
        self.paths: int = prod([part.paths for part in parts])


class Alternatives:
    """One of the options, each with a log10 prior. With a `decision`, `outcomes` gives each option's index there."""

    __slots__ = ("decision", "options", "outcomes", "paths", "priors")

    def __init__(
        self,
        options: tuple["Forest", ...],
        priors: tuple[float, ...],
        decision: Decision | None = None,
        outcomes: tuple[int, ...] = (),
    ) -> None:
        self.options = options
        self.priors = priors
        self.decision = decision
        self.outcomes = outcomes
        self.paths: int = sum([option.paths for option in options])


class Daughter(NamedTuple):
    """What an item of a bag says: a phrase or a bare word, in a role such as `subject` or `head`."""

    role: str
    value: Phrase | str


class Bag:
    """All the items, in any order in which each comes after those in its bit mask in `after`.

    `orders` is the number of such orders. `mother` is the phrase being ordered, and `daughters` describes each item.
    """

    __slots__ = ("after", "daughters", "items", "mother", "paths")

    def __init__(
        self,
        items: tuple["Forest", ...],
        after: tuple[int, ...],
        orders: int,
        mother: Phrase,
        daughters: tuple[Daughter, ...],
    ) -> None:
        self.items = items
        self.after = after
        self.mother = mother
        self.daughters = daughters
        self.paths: int = orders * prod([item.paths for item in items])


Forest: TypeAlias = Word | Sequence | Alternatives | Bag

SILENCE = Sequence(())
CAPITAL = Word("", (), "capital")
