"""From treebank files to the written inputs of one level."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeAlias

from halogen.errors import HalogenError
from halogen.notation.structure import Input, Node
from halogen.notation.writer import write
from halogen.treebank import conll, dsif, penn
from halogen.treebank.convert import convert
from halogen.treebank.levels import LEVELS, ORDER_LEVEL, Removal, reduce
from halogen.treebank.scramble import scramble
from halogen.treebank.tree import Tree

Entry: TypeAlias = penn.Entry | conll.Entry

_NOT_RUNNING_TEXT = frozenset({"CODE", "EDITED", "SU", "X", "META"})
_SHORTEST_RUNNING_TEXT = 8


@dataclass(frozen=True, slots=True)
class Conversion:
    """How trees become inputs. `iocc` keeps conjuncts in order at the `order` level."""

    level: str
    seed: int = 0
    iocc: bool = False

    @property
    def permutes(self) -> bool:
        """Whether the realizer must be told that the written order of modifiers means nothing."""
        return Removal.ORDER in LEVELS[self.level]

    def written(self, entry: Entry) -> tuple[str, HalogenError | None]:
        """The text of the entry's input. If there is an error, the input is `()`."""
        metadata = (("id", entry.id), ("snt", " ".join(entry.tokens)))
        try:
            return write(Input(self._node(entry), metadata)), None
        except HalogenError as error:
            return write(Input(Node(()), metadata)), error.at(entry.place)

    def _node(self, entry: Entry) -> Node:
        if entry.tree is None:
            raise entry.error or HalogenError("malformed tree")
        if self.level == ORDER_LEVEL:
            node = dsif.convert(entry.tree, self.iocc)
        elif isinstance(entry.tree, Tree):
            node = reduce(convert(entry.tree), LEVELS[self.level])
        else:
            raise HalogenError(f"a dependency tree can only be converted at the level {ORDER_LEVEL}")
        return scramble(node, self.permutes, Random(f"{self.seed} {entry.id}"))


def require_levels(files: Iterable[Path], levels: Iterable[str]) -> None:
    """Refuses dependency treebanks at the levels that need constituents."""
    dependencies = next((file for file in files if conll.is_conll(file)), None)
    if dependencies and any(level != ORDER_LEVEL for level in levels):
        raise HalogenError(f"{dependencies}: a dependency treebank can only be used with --level {ORDER_LEVEL}")


def read_entries(files: Iterable[Path]) -> Iterator[Entry]:
    for file in files:
        yield from conll.read_file(file) if conll.is_conll(file) else penn.read_file(file)


def is_running_text(entry: Entry) -> bool:
    """Whether the sentence has 8 tokens or more, and no markup, disfluency or unparsed stretch."""
    nodes = entry.tree.subtrees() if isinstance(entry.tree, Tree) else ()
    return len(entry.tokens) >= _SHORTEST_RUNNING_TEXT and not any(node.label in _NOT_RUNNING_TEXT for node in nodes)
