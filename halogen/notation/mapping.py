"""Inputs as Python data, the form that JSON is read into."""

import math
from collections.abc import Mapping
from functools import lru_cache
from numbers import Number
from typing import Any

from halogen import limits
from halogen.errors import HalogenError, Place
from halogen.notation.refusals import (
    KeyPathError,
    byte_length,
    located,
    require_unicode,
    too_deep,
    too_long,
    too_many_nodes,
)
from halogen.notation.structure import Concept, Disjunction, Feature, Input, Metadata, Node, Reference, Value, Word

# What booleans are read as. They equal the words + and -, and are told from them by identity.
TRUE, FALSE = Word("+"), Word("-")

_SOLE_KEYS = frozenset({"or", "ref", "concept"})
_LONGEST_CACHED = 100


def from_mapping(data: object, place: Place | None = None, amr: bool = False) -> Input:
    """The input that a mapping describes. `place` is where it starts, if it comes from a file."""
    try:
        if not isinstance(data, dict | Mapping):
            raise HalogenError(f"an input must be a mapping (a JSON object), not {_kind(data)}")
        metadata = metadata_of(data)
        if "id" in data:
            data = {key: value for key, value in data.items() if key != "id"}
        return Input(_Reader().mapping(data, 1), metadata, place, amr)
    except HalogenError as error:
        raise located(error, place) from None


def metadata_of(data: object) -> Metadata:
    if not isinstance(data, dict | Mapping) or data.get("id") is None:
        return ()
    return (("id", _text(data["id"], "an id")),)


def to_mapping(source: Input | Value) -> Any:
    """The Python data for an input or a value. Check an input first: only then are its references known."""
    match source:
        case Input():
            return {key: value for key, value in source.metadata if key == "id"} | to_mapping(source.root)
        case Word():
            return source.text
        case Concept():
            return {"concept": source.name}
        case Reference():
            return {"ref": source.label}
        case Disjunction():
            return {"or": [to_mapping(option) for option in source.options]}
    values: dict[str, list[Any]] = {} if source.label is None else {"label": [source.label]}
    for feature in source.features:
        values.setdefault(feature.name, []).append(to_mapping(feature.value))
    return {name: found[0] if len(found) == 1 else found for name, found in values.items()}


class _Reader:
    """Reads one input, and measures it on the way, so that cyclic or endlessly shared data meets a limit."""

    __slots__ = ("nodes", "size")

    def __init__(self) -> None:
        self.nodes = self.size = 0

    def mapping(self, data: Mapping[Any, object], depth: int) -> Value:
        if len(data) == 1 and ("ref" in data or "concept" in data):
            [(key, name)] = data.items()
            name = self._counted(_text(name, f'"{key}"'))
            return Reference(name) if key == "ref" else Concept(name)
        self.nodes += 1
        if depth > limits.DEPTH:
            raise too_deep()
        if self.nodes > limits.NODES:
            raise too_many_nodes()
        if len(data) == 1 and "or" in data:
            return self._disjunction(data["or"], depth)
        return self._node(data, depth)

    def _node(self, data: Mapping[Any, object], depth: int) -> Node:
        features = []
        label = None
        for key, value in data.items():
            if not isinstance(key, str):
                raise HalogenError(f"a key must be a string, not {_kind(key)}")
            if key in _SOLE_KEYS:
                raise HalogenError(f'"{key}" must be the only key of its mapping; put that mapping under "instance"')
            self.size += len(key)
            try:
                if key == "label":
                    label = self._counted(_text(value, "a label"))
                elif type(value) is str and len(value) + len(key) < _LONGEST_CACHED and value.isascii():
                    self.size += len(value)
                    features.append(_word_feature(key, value))
                elif isinstance(value, list | tuple):
                    self.size += (len(key) + 1) * len(value)
                    features += [Feature(key.lower(), self._value(item, depth)) for item in value]
                else:
                    features.append(Feature(key.lower(), self._value(value, depth)))
            except HalogenError as error:
                raise KeyPathError.under(key, error) from None
            if self.size > limits.INPUT_BYTES:
                raise too_long()
        return Node(tuple(features), label)

    def _disjunction(self, options: object, depth: int) -> Disjunction:
        if not isinstance(options, list | tuple) or not options:
            raise HalogenError('"or" needs a list of one or more values')
        self.size += 2 * len(options)
        return Disjunction(tuple([self._value(option, depth) for option in options]))

    def _value(self, value: object, depth: int) -> Value:
        if self.size > limits.INPUT_BYTES:
            raise too_long()
        if isinstance(value, dict):
            return self.mapping(value, depth + 1)
        if isinstance(value, bool):
            return TRUE if value else FALSE
        if isinstance(value, str | Number):
            return Word(self._counted(_text(value, "a word")))
        if isinstance(value, Mapping):
            return self.mapping(value, depth + 1)
        raise HalogenError(f"a value must be a string, a number, a boolean or a mapping, not {_kind(value)}")

    def _counted(self, text: str) -> str:
        self.size += byte_length(text)
        if self.size > limits.INPUT_BYTES:
            raise too_long()
        return text


@lru_cache(4096)
def _word_feature(key: str, text: str) -> Feature:
    return Feature(key.lower(), Word(text))


def _text(value: object, what: str) -> str:
    """A string, or a number as Python writes it."""
    if isinstance(value, str):
        require_unicode(value)
        return str.__str__(value)  # A subclass, such as an enumeration, gives its plain value.
    if isinstance(value, bool | complex) or not isinstance(value, Number):
        raise HalogenError(f"{what} must be a string or a number, not {_kind(value)}")
    if isinstance(value, float) and not math.isfinite(value):
        raise HalogenError(f"{value} is not a finite number")
    try:
        return str(value)
    except ValueError:
        raise HalogenError("the number has too many digits; give it as a string") from None


def _kind(value: object) -> str:
    if value is None:
        return "null"
    return "a list" if isinstance(value, list | tuple) else f"a value of type {type(value).__name__}"
