"""The ordered DSIF tree: the reference that an ordering is scored against."""

from collections.abc import Iterator
from dataclasses import dataclass, field

CONJUNCT = "conj"
MARK = "punct"


@dataclass(slots=True, eq=False)
class Unit:
    """A word and its dependents, which together are one constituent: the word's maximal projection."""

    form: str
    pos: str
    position: int
    """The word's index among the sentence's tokens. It is the answer, so no input and no model may hold it."""
    role: str = "root"
    phrase: str = ""
    """Empty for a word that heads no phrase."""
    lemma: str = ""
    feats: str = ""
    daughters: list["Unit"] = field(default_factory=list)
    """In the sentence's order."""

    @property
    def label(self) -> str:
        return self.phrase or self.pos

    def units(self) -> Iterator["Unit"]:
        """This unit and all below it, each before its daughters."""
        waiting = [self]
        while waiting:
            unit = waiting.pop()
            yield unit
            waiting += reversed(unit.daughters)

    def members(self) -> list["Unit"]:
        """What there is to order, in the sentence's order: the daughters, and this unit, standing for its own word."""
        return sorted([self, *self.daughters], key=lambda unit: unit.position)

    def words(self) -> list["Unit"]:
        """This unit and all below it, with each constituent unbroken and in its order."""
        return [word for member in self.members() for word in ([self] if member is self else member.words())]

    def adopt(self, units: list["Unit"]) -> None:
        self.daughters = sorted(self.daughters + units, key=lambda unit: unit.position)
