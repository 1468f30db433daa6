"""The public interface: a realizer's options, and the pipeline that each call runs under them."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from halogen import limits
from halogen.errors import HalogenError
from halogen.notation.structure import Unreadable
from halogen.pipeline import Pipeline, Source
from halogen.ranker.search import Ranker
from halogen.results import Result
from halogen.rules import grammar as grammars
from halogen.rules.settings import Settings

_Path: TypeAlias = str | PathLike[str]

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
        self._usual_pipeline = self._make_pipeline(self._options)

    def __getstate__(self) -> dict[str, Any]:
        return {**asdict(self._options), **self._files, "defaults": dict(self._options.defaults)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Realizer.__init__(self, **state)

    def generate(self, source: Source, n: int = 1, **options: Unpack[CallOptions]) -> Result:
        """The `n` best distinct sentences for one input, or fewer if there are no more."""
        _check_count(n)
        pipeline = self._pipeline(options)
        return pipeline.run(pipeline.read(source), n)

    def generate_many(
        self, sources: Iterable[Source | Unreadable], n: int = 1, **options: Unpack[CallOptions]
    ) -> Iterator[Result]:
        """A result for each input, in order, as they are asked for. A bad input fills its own result's `error`."""
        if isinstance(sources, str | Mapping):
            raise HalogenError("generate_many takes several inputs; pass a list, or call generate")
        _check_count(n)
        pipeline = self._pipeline(options)
        return (_attempt(pipeline, source, n, index) for index, source in enumerate(sources))

    def _pipeline(self, changes: CallOptions) -> Pipeline:
        if not changes:
            return self._usual_pipeline
        if unknown := sorted(changes.keys() - CallOptions.__annotations__.keys()):
            raise HalogenError(f"a call can set {', '.join(CallOptions.__annotations__)}; not {unknown[0]}")
        fields: dict[str, Any] = {**changes}
        if "defaults" in changes:
            fields["defaults"] = _pairs(changes["defaults"])
        return self._make_pipeline(_checked(replace(self._options, **fields)))

    def _make_pipeline(self, options: _Options) -> Pipeline:
        settings = self._settings(options.plain, options.permute, options.defaults)
        return Pipeline(settings, self._ranker(options.ranker), options.beam, options.amr)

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


def pipeline_of(realizer: Realizer, **options: Unpack[CallOptions]) -> Pipeline:
    """What a call with these options would run. It is for halogen's own tools, and not part of the interface."""
    return realizer._pipeline(options)


def _attempt(pipeline: Pipeline, source: Source | Unreadable, n: int, index: int) -> Result:
    if isinstance(source, Unreadable):
        return Result(index, source.id, error=str(source.error))
    read = None
    try:
        read = pipeline.read(source)
        return pipeline.run(read, n, index)
    except HalogenError as error:
        return Result(index, read.id if read else None, error=str(error))


def _check_count(n: int) -> None:
    if type(n) is not int or n < 1:
        raise HalogenError(f"n must be a whole number, 1 or more, not {n!r}")
    if n > limits.BEST:
        raise HalogenError(f"n exceeds the limit of {limits.BEST:,}")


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
