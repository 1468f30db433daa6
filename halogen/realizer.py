"""The pipeline from an input to its best sentences."""

import os
import sys
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from halogen import limits
from halogen.errors import HalogenError
from halogen.forest import Forest
from halogen.notation.check import check
from halogen.notation.mapping import from_mapping
from halogen.notation.structure import Input, Unreadable
from halogen.notation.text import parse
from halogen.polish import polish
from halogen.ranker.search import Ranked, Ranker
from halogen.results import Realization, Result
from halogen.rules import grammar as grammars
from halogen.rules.expansion import Expansion, Observer, expand
from halogen.rules.settings import Settings

Source: TypeAlias = str | Mapping[str, Any] | Input
"""Notation text, or a node as Python data."""
_Path: TypeAlias = str | PathLike[str]

_SHORT_LIST = 100
"""So few sentences need no check of their total size."""
_RECURSION_LIMIT = 20_000
"""Rules run recursively, a few dozen calls for each of the 200 levels that an input may have."""


class CallOptions(TypedDict, total=False):
    """The options that one call may set differently from its realizer."""

    plain: bool
    defaults: Mapping[str, str] | None
    permute: bool
    ranker: Literal["full", "ngram"]
    beam: int | None
    amr: bool


@dataclass(frozen=True, slots=True)
class _Options:
    plain: bool
    defaults: tuple[tuple[str, str], ...]
    permute: bool
    ranker: str
    beam: int | None
    amr: bool


class Realizer:
    """Turns inputs into sentences. One realizer can be shared by threads, and pickled to other processes.

    plain: fix every absent property at its unmarked value.
    defaults: fix what absence means for some features, such as `{"tense": "past"}`.
    permute: let the ranker reorder repeated modifiers.
    ranker: `"ngram"` leaves out the learned order and choices.
    beam: how many hypotheses the search keeps at each point; 0 makes it exact.
    lm: n-gram models, ARPA or KenLM binary, to interpolate; `"default"` names the shipped one.
    grammar: rule files, whose rules come before the built-in ones.
    model: an order and choice model from `halogen train`.
    amr: read `:topic` as "about".
    """

    def __init__(
        self,
        *,
        plain: bool = False,
        defaults: Mapping[str, str] | None = None,
        permute: bool = False,
        ranker: Literal["full", "ngram"] = "full",
        beam: int | None = None,
        lm: _Path | Sequence[_Path] = (),
        grammar: _Path | Sequence[_Path] = (),
        model: _Path | None = None,
        amr: bool = False,
    ) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
        self._options = _checked(_Options(plain, _pairs(defaults), permute, ranker, beam, amr))
        self._lm, self._model = _paths(lm), model
        self._grammar = grammars.load(tuple(map(Path, _paths(grammar))))
        # Another process may have another working directory.
        self._files = {
            "lm": [path if path == "default" else os.path.abspath(path) for path in self._lm],
            "grammar": [os.path.abspath(path) for path in _paths(grammar)],
            "model": model and os.path.abspath(model),
        }
        self._settings = lru_cache(maxsize=64)(self._make_settings)
        self._ranker = cache(self._make_ranker)
        self._settings(plain, permute, self._options.defaults)
        self._ranker(ranker)

    def __getstate__(self) -> dict[str, Any]:
        options = {name: getattr(self._options, name) for name in _Options.__slots__}
        return {**options, **self._files, "defaults": dict(self._options.defaults)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Realizer.__init__(self, **state)

    def generate(self, source: Source, n: int = 1, **options: Unpack[CallOptions]) -> Result:
        """The `n` best distinct sentences for one input, or fewer if there are no more."""
        chosen = self._call_options(options, n)
        return self._generate(_read(source, chosen.amr), 0, n, chosen)

    def generate_many(
        self, sources: Iterable[Source | Unreadable], n: int = 1, **options: Unpack[CallOptions]
    ) -> Iterator[Result]:
        """A result for each input, in order, as they are asked for. A bad input fills its own result's `error`."""
        if isinstance(sources, str | Mapping):
            raise HalogenError("generate_many takes several inputs; pass a list, or call generate")
        chosen = self._call_options(options, n)
        return (self._attempt(source, index, n, chosen) for index, source in enumerate(sources))

    def forest(self, source: Source, observer: Observer | None = None, **options: Unpack[CallOptions]) -> Expansion:
        """For halogen's own tools; not a stable interface."""
        chosen = self._call_options(options, 1)
        return self._expand(_read(source, chosen.amr), chosen, observer)

    def stages(self, **options: Unpack[CallOptions]) -> tuple[Settings, Ranker, int | None]:
        """The rule settings, the ranker and the beam of a call. For halogen's own tools; not a stable interface."""
        chosen = self._call_options(options, 1)
        return self._settings(chosen.plain, chosen.permute, chosen.defaults), self._ranker(chosen.ranker), chosen.beam

    def _attempt(self, source: Source | Unreadable, index: int, n: int, options: _Options) -> Result:
        if isinstance(source, Unreadable):
            return Result(index, dict(source.metadata).get("id"), error=str(source.error))
        read = None
        try:
            read = _read(source, options.amr)
            return self._generate(read, index, n, options)
        except HalogenError as error:
            return Result(index, dict(read.metadata).get("id") if read else None, error=str(error))

    def _generate(self, source: Input, index: int, n: int, options: _Options) -> Result:
        forest, notes, fell_back = self._expand(source, options, None)
        start = time.perf_counter()
        try:
            best = self._rank(forest, n, options)
        except HalogenError as error:
            raise HalogenError(error.message, error.place or source.place) from None
        seconds = time.perf_counter() - start
        realizations: dict[str, Realization] = {}
        for words, score in best:
            text, tokens = polish(words)
            realizations.setdefault(text, Realization(text, list(tokens), score))
        name = dict(source.metadata).get("id")
        return Result(index, name, list(realizations.values()), forest.paths, list(notes), None, fell_back, seconds)

    def _rank(self, forest: Forest, n: int, options: _Options) -> list[Ranked]:
        ranker = self._ranker(options.ranker)
        count = min(n, forest.paths)
        if count > _SHORT_LIST:
            [(words, _)] = ranker.best(forest, 1, 1)
            if count * sum([len(word.text) + 1 for word in words]) > limits.OUTPUT_CHARACTERS:
                raise HalogenError(
                    f"the size of {count:,} such sentences exceeds the limit of {limits.OUTPUT_CHARACTERS:,} characters"
                )
        return ranker.best(forest, n, options.beam)

    def _expand(self, source: Input, options: _Options, observer: Observer | None) -> Expansion:
        settings = self._settings(options.plain, options.permute, options.defaults)
        try:
            return expand(check(source, self._grammar.schema), settings, observer)
        except HalogenError as error:
            raise HalogenError(error.message, error.place or source.place) from None

    def _call_options(self, changes: CallOptions, n: int) -> _Options:
        if type(n) is not int or n < 1:
            raise HalogenError(f"n must be a whole number, 1 or more, not {n!r}")
        if n > limits.BEST:
            raise HalogenError(f"n exceeds the limit of {limits.BEST:,}")
        if not changes:
            return self._options
        if unknown := sorted(changes.keys() - CallOptions.__annotations__.keys()):
            raise HalogenError(f"a call can set {', '.join(CallOptions.__annotations__)}; not {unknown[0]}")
        fields: dict[str, Any] = {**changes}
        if "defaults" in changes:
            fields["defaults"] = _pairs(changes["defaults"])
        options = _checked(replace(self._options, **fields))
        self._settings(options.plain, options.permute, options.defaults)
        return options

    def _make_settings(self, plain: bool, permute: bool, defaults: tuple[tuple[str, str], ...]) -> Settings:
        return Settings(self._grammar, bool(plain), bool(permute), dict(defaults))

    def _make_ranker(self, name: str) -> Ranker:
        return Ranker(self._lm, name == "full", self._model)


def realize(source: Source, **options: Unpack[CallOptions]) -> str:
    """The best sentence for one input, with the shipped grammar and models."""
    result = _shared().generate(source, **options)
    for message in result.warnings:
        warnings.warn(message, stacklevel=2)
    return result.realizations[0].text


@cache
def _shared() -> Realizer:
    return Realizer()


def _read(source: Source, amr: bool) -> Input:
    if isinstance(source, Input):
        return replace(source, amr=True) if amr else source
    return parse(source, amr) if isinstance(source, str) else from_mapping(source, amr=amr)


def _paths(paths: _Path | Sequence[_Path]) -> tuple[_Path, ...]:
    return (paths,) if isinstance(paths, str | PathLike) else tuple(paths)


def _pairs(defaults: Mapping[str, str] | None) -> tuple[tuple[str, str], ...]:
    if defaults is None:
        return ()
    if not isinstance(defaults, Mapping) or not all(
        isinstance(each, str) for pair in defaults.items() for each in pair
    ):
        raise HalogenError("defaults must map feature names to values, all strings")
    return tuple(sorted(defaults.items()))


def _checked(options: _Options) -> _Options:
    if options.ranker not in ("full", "ngram"):
        raise HalogenError(f"the ranker is full or ngram, not {options.ranker!r}")
    if options.beam is not None and (type(options.beam) is not int or options.beam < 0):
        raise HalogenError(f"the beam must be a whole number, 0 or more, not {options.beam!r}")
    return options
