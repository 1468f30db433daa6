"""The immutable feature-value structure that every form of input is read into."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from halogen.errors import HalogenError, Place

INSTANCE = "instance"
WEIGHT = "weight"
TEMPLATE = "template"
FILLER = "filler"

Metadata: TypeAlias = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Word:
    """A word, string or number, as written. Only a bare word can turn out to be a reference."""

    text: str
    bare: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Concept:
    """A name between bars, which stands for the words of a word sense."""

    name: str


@dataclass(frozen=True, slots=True)
class Reference:
    """Another mention of the node that has this label."""

    label: str


@dataclass(frozen=True, slots=True)
class Disjunction:
    options: tuple["Value", ...]


@dataclass(frozen=True, slots=True)
class Feature:
    """A name, in lower case and without its colon, and one value. A repeated feature is several of these."""

    name: str
    value: "Value"
    place: Place | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Node:
    features: tuple[Feature, ...]
    label: str | None = None
    place: Place | None = field(default=None, compare=False)


Value: TypeAlias = Node | Word | Concept | Reference | Disjunction


@dataclass(frozen=True, slots=True)
class Input:
    """One thing to say. `amr` marks input in which `:topic` means "about"."""

    root: Value
    metadata: Metadata = ()
    place: Place | None = field(default=None, compare=False)
    amr: bool = False

    @property
    def id(self) -> str | None:
        return dict(self.metadata).get("id")


@dataclass(frozen=True, slots=True)
class Unreadable:
    """What a file gives in the place of an input that could not be read."""

    error: HalogenError
    metadata: Metadata = ()

    @property
    def id(self) -> str | None:
        return dict(self.metadata).get("id")

    @property
    def place(self) -> Place | None:
        return self.error.place


def labels_in(root: Value) -> Iterator[str]:
    pending = [root]
    while pending:
        value = pending.pop()
        if isinstance(value, Disjunction):
            pending += value.options
        elif isinstance(value, Node):
            pending += [feature.value for feature in value.features]
            if value.label is not None:
                yield value.label
