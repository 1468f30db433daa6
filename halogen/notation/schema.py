"""Which features an input may use. Rule files declare them; this module only holds the declarations."""

import re
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["relation", "marker", "property"]

_FINAL_NUMBER = re.compile(r"\d+$")


@dataclass(frozen=True, slots=True)
class Declaration:
    """One feature.

    A relation holds a phrase, or a reference to one. A marker holds a function word or a punctuation mark, which may
    be a phrase but never a reference; its `values` are keywords. A property holds one of its `values`, or any word if
    it lists none. Values ignore letter case.
    """

    name: str
    kind: Kind
    values: tuple[str, ...] = ()
    flags: frozenset[str] = frozenset()

    @property
    def repeats(self) -> bool:
        return "repeats" in self.flags

    @property
    def internal(self) -> bool:
        """Whether only rules may use it."""
        return "internal" in self.flags

    @property
    def takes_references(self) -> bool:
        return self.kind == "relation" and "literal" not in self.flags


@dataclass(slots=True)
class Schema:
    declarations: dict[str, Declaration] = field(default_factory=dict)

    def find(self, name: str) -> Declaration | None:
        """The declaration that an input's feature falls under.

        A `numbered` relation `op` covers `op1`, `op2` and so on. An `invertible` one, `r`, also covers `r-of`, which
        may always repeat.
        """
        found = self.declarations.get(name)
        if found:
            return None if found.internal or "numbered" in found.flags else found
        if name.endswith("-of"):
            found = self.declarations.get(name.removesuffix("-of"))
            if found and "invertible" in found.flags:
                return Declaration(name, "relation", flags=frozenset({"repeats", "inverse"}))
            return None
        found = self.declarations.get(_FINAL_NUMBER.sub("", name))
        return found if found and "numbered" in found.flags else None

    def names(self) -> list[str]:
        """The features that an input may use, with one example of each numbered relation."""
        public = [found for found in self.declarations.values() if not found.internal]
        names = [found.name + "1" * ("numbered" in found.flags) for found in public]
        return names + [f"{found.name}-of" for found in public if "invertible" in found.flags]
