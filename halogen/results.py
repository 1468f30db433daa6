"""What a realizer gives back: plain data."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Realization:
    """One sentence. `tokens` are Penn Treebank tokens. A higher score is better, within one input."""

    text: str
    tokens: list[str]
    score: float


@dataclass(frozen=True, slots=True)
class Result:
    """The best sentences for one input, best first, out of the `paths` of its forest; or the `error` that it has."""

    index: int = 0
    id: str | None = None
    realizations: list[Realization] = field(default_factory=list)
    paths: int = 0
    warnings: list[str] = field(default_factory=list)
    error: str | None = None
    fell_back: bool = False
    """Whether a node had no rule, and was left to the ranker to order."""
    ranking_seconds: float = field(default=0.0, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The object that JSON Lines output has for this input."""
        return {
            "index": self.index,
            "id": self.id,
            "realizations": [
                {"text": each.text, "tokens": list(each.tokens), "score": each.score} for each in self.realizations
            ],
            "paths": self.paths,
            "warnings": list(self.warnings),
            "error": self.error,
        }
