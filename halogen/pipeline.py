"""The way from an input to its best sentences: read, check, expand, rank, polish."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from halogen import limits
from halogen.errors import HalogenError
from halogen.forest import Forest
from halogen.notation.check import check
from halogen.notation.mapping import from_mapping
from halogen.notation.structure import Input
from halogen.notation.text import parse
from halogen.polish import polish
from halogen.ranker.search import Ranked, Ranker
from halogen.results import Realization, Result
from halogen.rules.expansion import Expansion, expand
from halogen.rules.rewriting import Guide, Observer
from halogen.rules.settings import Settings

Source: TypeAlias = str | Mapping[str, Any] | Input
"""Notation text, or a node as Python data."""

_SHORT_LIST = 100
"""So few sentences need no check of their total size."""


class Pipeline(NamedTuple):
    """The stages under one set of options. halogen's own tools also run them one at a time."""

    settings: Settings
    ranker: Ranker
    beam: int | None
    amr: bool

    def run(self, source: Input, n: int, index: int = 0) -> Result:
        forest, warnings, fell_back = self.expand(source)
        start = time.perf_counter()
        try:
            best = self.rank(forest, n)
        except HalogenError as error:
            raise error.at(source.place) from None
        seconds = time.perf_counter() - start
        realizations = [realization for _, realization in polished(best)]
        return Result(index, source.id, realizations, forest.paths, list(warnings), None, fell_back, seconds)

    def read(self, source: Source) -> Input:
        if isinstance(source, Input):
            return replace(source, amr=True) if self.amr and not source.amr else source
        return parse(source, self.amr) if isinstance(source, str) else from_mapping(source, amr=self.amr)

    def expand(self, source: Source, observer: Observer | None = None, guide: Guide | None = None) -> Expansion:
        source = self.read(source)
        try:
            return expand(check(source, self.settings.grammar.schema), self.settings, observer, guide)
        except HalogenError as error:
            raise error.at(source.place) from None

    def rank(self, forest: Forest, n: int) -> list[Ranked]:
        count = min(n, forest.paths)
        if count > _SHORT_LIST:
            [(words, _)] = self.ranker.best(forest, 1, 1)
            if count * sum([len(word.text) + 1 for word in words]) > limits.OUTPUT_CHARACTERS:
                raise HalogenError(
                    f"the size of {count:,} such sentences exceeds the limit of {limits.OUTPUT_CHARACTERS:,} characters"
                )
        return self.ranker.best(forest, n, self.beam)


def polished(best: list[Ranked]) -> list[tuple[Ranked, Realization]]:
    """Each path with its sentence. Of paths that are printed alike, only the first is kept."""
    found: dict[str, tuple[Ranked, Realization]] = {}
    for ranked in best:
        text, tokens = polish(ranked.words)
        found.setdefault(text, (ranked, Realization(text, list(tokens), ranked.score)))
    return list(found.values())
