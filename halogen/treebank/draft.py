"""An input node while the converter is still adding to it."""

from functools import lru_cache
from typing import TypeAlias

from halogen.notation.structure import INSTANCE, Feature, Node, Word

Filler: TypeAlias = "Draft | str"

_OPENERS = ("leftpunc", "introconj", "anchor")
"""What is said before the body of a phrase, in this order."""


class Draft(dict[str, list[Filler]]):
    """The values of each feature, in the order in which they are said."""

    __slots__ = ()

    @classmethod
    def of(cls, head: Filler, **properties: str) -> "Draft":
        return cls({INSTANCE: [head], **{name: [value] for name, value in properties.items()}})

    @property
    def is_clause(self) -> bool:
        heads = [head for head in self.get(INSTANCE, ()) if isinstance(head, Draft)]
        return "voice" in self or "subject" in self or any(head.is_clause for head in heads)

    def add(self, name: str, value: Filler) -> None:
        self.setdefault(name, []).append(value)

    def opened_by(self, name: str, value: Filler) -> "Draft":
        """This phrase, with an anchor or a leading conjunction before all that it says."""
        taken = _OPENERS[: _OPENERS.index(name) + 1]
        phrase = Draft.of(self) if any(opener in self for opener in taken) else self
        phrase.add(name, value)
        return phrase

    def after_function_word(self) -> "Draft":
        """This phrase, fit to take an anchor that the grammar supplies."""
        return Draft.of(self) if any(opener in self for opener in _OPENERS) else self

    def freeze(self) -> Node:
        return Node(
            tuple(
                [
                    _word_feature(name, value) if isinstance(value, str) else Feature(name, value.freeze())
                    for name, values in self.items()
                    for value in values
                ]
            )
        )


@lru_cache(maxsize=4096)
def _word_feature(name: str, text: str) -> Feature:
    return Feature(name, Word(text))
