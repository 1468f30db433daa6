"""A Penn-style constituency tree, and the sentence that it spells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

NULL = "-NONE-"
_PUNCTUATION = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", '"'})

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPE = re.compile(r"-[LR][RSC]B-|\\[/*]", re.IGNORECASE)
_DOUBLE_QUOTES = frozenset({"``", "''", "\N{LEFT DOUBLE QUOTATION MARK}", "\N{RIGHT DOUBLE QUOTATION MARK}"})


@dataclass(slots=True, eq=False)
class Tree:
    """A phrase, or a word under its part of speech. `NP-SBJ-1` has the label NP, the tag SBJ and the index 1.

    A null element such as `*T*-1` has the word `*T*` and the index 1. Trees compare by identity.
    """

    label: str
    children: list["Tree"] = field(default_factory=list)
    word: str = ""
    """With its escapes undone; empty for a phrase."""
    tags: frozenset[str] = frozenset()
    index: int | None = None

    @property
    def is_null(self) -> bool:
        """Whether it holds nothing but null elements."""
        return self.label == NULL if self.word else all(child.is_null for child in self.children)

    @property
    def is_punctuation(self) -> bool:
        return self.label in _PUNCTUATION

    def subtrees(self) -> Iterator["Tree"]:
        """This tree and all below it, each before its children, from left to right."""
        waiting = [self]
        while waiting:
            tree = waiting.pop()
            yield tree
            waiting += reversed(tree.children)

    def leaves(self) -> list["Tree"]:
        """The words and marks, without null elements."""
        return [tree for tree in self.subtrees() if tree.word and tree.label != NULL]

    def __str__(self) -> str:
        index = "" if self.index is None else f"-{self.index}"
        if self.word:
            return f"({self.label} {self.word}{index})"
        return f"({'-'.join([self.label, *sorted(self.tags)])}{index} {' '.join(map(str, self.children))})"


def unescape(word: str) -> str:
    """Undoes the treebank's escapes for brackets, slashes and asterisks."""
    if "\\" not in word and "-" not in word:
        return word
    return _ESCAPE.sub(lambda escape: _BRACKETS.get(escape[0].upper(), escape[0][1:]), word)


def comparable(token: str) -> str:
    """A token as the benchmark compares it: in lower case, unescaped, and with all double quotes alike."""
    return '"' if token in _DOUBLE_QUOTES else unescape(token).lower()
