"""Regenerates one sentence, by way of the text that `halogen convert` prints."""

import time
from dataclasses import dataclass

from halogen.bench.distance import distance_from_tokens
from halogen.errors import HalogenError
from halogen.realizer import Realizer
from halogen.results import Result
from halogen.treebank import dsif
from halogen.treebank.inputs import Conversion, Entry
from halogen.treebank.levels import ORDER_LEVEL
from halogen.treebank.tree import comparable


@dataclass(frozen=True, slots=True)
class Trial:
    """What became of one sentence. A failure has an error, and no output."""

    id: str
    input: str
    reference: list[str]
    output: list[str]
    error: str | None
    fell_back: bool = False
    paths: int = 0
    ranking_seconds: float = 0.0
    seconds: float = 0.0
    """From the input's text to the sentence; conversion is not counted."""
    constituent_distance: float | None = None

    @property
    def is_exact(self) -> bool:
        return self.error is None and self.output == self.reference


@dataclass(frozen=True, slots=True)
class Experiment:
    """One level of the benchmark, on some sentences. Workers are sent only the sentences' numbers."""

    conversion: Conversion
    realizer: Realizer
    entries: list[Entry]

    def trial(self, number: int) -> Trial:
        entry = self.entries[number]
        text, error = self.conversion.written(entry)
        started = time.perf_counter()
        result = Result(error=str(error)) if error else self._generate(text, entry)
        seconds = time.perf_counter() - started
        reference = [comparable(token) for token in entry.tokens]
        output = [comparable(token) for best in result.realizations[:1] for token in best.tokens]
        return Trial(
            entry.id,
            text,
            reference,
            output,
            result.error,
            result.fell_back,
            result.paths,
            result.ranking_seconds,
            seconds,
            self._constituent_distance(entry, reference, output, converted=error is None),
        )

    def _generate(self, text: str, entry: Entry) -> Result:
        try:
            return self.realizer.generate(text, permute=self.conversion.permutes)
        except HalogenError as error:
            return Result(error=f"{entry.place}: {error.message}")

    def _constituent_distance(
        self, entry: Entry, reference: list[str], output: list[str], converted: bool
    ) -> float | None:
        if self.conversion.level != ORDER_LEVEL:
            return None
        if entry.tree is None or not converted:
            return 1.0
        return distance_from_tokens(dsif.reference(entry.tree), reference, output)
