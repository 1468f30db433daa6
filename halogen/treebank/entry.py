"""What a treebank's reader gives for each sentence, whatever the kind of its trees."""

from typing import Generic, NamedTuple, TypeVar

from halogen.errors import HalogenError, Place

_Tree = TypeVar("_Tree")


class EntryOf(NamedTuple, Generic[_Tree]):
    """One sentence of a treebank: its tree, or the error that stands in the tree's place."""

    id: str
    place: Place
    tokens: tuple[str, ...]
    """As the treebank spells them, without null elements or empty nodes, and with a multiword token in its parts.

    For a malformed tree, those that could be made out.
    """
    tree: _Tree | None
    error: HalogenError | None = None
