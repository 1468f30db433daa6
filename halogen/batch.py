"""Realizes a stream of inputs in order: in this process, in several, or on a Dask cluster."""

import json
from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from halogen.errors import HalogenError, Place
from halogen.notation.files import Entry, parsed
from halogen.notation.structure import Input, Unreadable
from halogen.realizer import Realizer
from halogen.results import Result

# JSON allows these in a string, but many readers of lines would split at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


class Report(NamedTuple):
    """What to print for one input, on standard output and on standard error."""

    output: str
    messages: list[str]
    failed: bool
    place: Place | None


@dataclass(frozen=True)
class Job:
    """All the work on an input, from parsing to formatting, so that none is left to the process that prints."""

    realizer: Realizer
    n: int = 1
    as_json: bool = False
    tokenized: bool = False

    def run(
        self, entries: Iterable[Entry], jobs: int = 1, scheduler: str | None = None
    ) -> Generator[Report, None, None]:
        # The imports wait here, because a plain run should start without multiprocessing.
        if scheduler:
            from halogen.cluster import cluster_map

            yield from cluster_map(self.report, enumerate(entries), scheduler)
        elif jobs > 1:
            from halogen.parallel import ordered_map

            yield from ordered_map(self.report, enumerate(entries), jobs)
        else:
            yield from map(self.report, enumerate(entries))

    def report(self, numbered: tuple[int, Entry]) -> Report:
        index, entry = numbered
        source = parsed(entry)
        place = source.place
        result = replace(self._realized(source), index=index)
        messages = [f"{place}: warning: {warning}" if place else f"warning: {warning}" for warning in result.warnings]
        if result.error is not None:
            messages.append(result.error)
        output = json_line(result) if self.as_json else self._text(result)
        return Report(output, messages, result.error is not None, place)

    def _realized(self, source: Input | Unreadable) -> Result:
        if isinstance(source, Unreadable):
            error = source.error
        else:
            try:
                return self.realizer.generate(source, self.n)
            except HalogenError as refusal:
                error = refusal
            except Exception as fault:  # A fault of ours on one input must not cost the others.
                error = HalogenError(f"internal error: {fault!r}")
        return Result(id=source.id, error=str(error.at(source.place)))

    def _text(self, result: Result) -> str:
        sentences = [" ".join(each.tokens) if self.tokenized else each.text for each in result.realizations]
        # Canned text may hold line breaks, which would put the output out of step with the input.
        lines = [" ".join(sentence.splitlines()) + "\n" for sentence in sentences]
        return "".join(lines) + ("\n" if self.n > 1 or not lines else "")


def json_line(result: Result) -> str:
    """A result as a line of JSON. Its count of paths may have more digits than `json` will write for an `int`."""
    fields = [
        f'"{name}": {Decimal(value) if name == "paths" else json.dumps(value, ensure_ascii=False)}'
        for name, value in result.to_dict().items()
    ]
    line = "{" + ", ".join(fields) + "}"
    return (line if line.isascii() else line.translate(_LINE_BREAKS)) + "\n"
