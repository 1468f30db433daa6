"""Reads the body of a request. Each JSON node in it is read on its own, as in a file, so that it fails on its own."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from http import HTTPStatus
from typing import Any, NoReturn, TypeVar

from pydantic import ValidationError

from halogen.errors import HalogenError, Place, suggestion
from halogen.notation import jsontext, text
from halogen.notation.splitter import Excerpt, split
from halogen.notation.structure import Input, Unreadable
from halogen.server.schemas import GenerateRequest

Request = TypeVar("Request", bound=GenerateRequest)

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)
_NODE_DEPTH = 3
"""An input is in the list of inputs, which is in the body."""
_LARGEST_INTEGER = 2**53
_START = Place("<input>", 1, 1)


class Refusal(HalogenError):
    """A fault of the request as a whole."""

    def __init__(self, message: str, status: HTTPStatus) -> None:
        super().__init__(message)
        self.args = message, status  # What pickle makes a copy from.
        self.status = status


def read_request(body: bytes, schema: type[Request]) -> Request:
    """The request, with each JSON node among its inputs as an excerpt, not yet decoded."""
    try:
        envelope, nodes = _without_nodes(body.decode("utf-8-sig"))
        request = schema.model_validate(_DECODER.decode(envelope))
    except UnicodeDecodeError:
        raise Refusal("the body is not valid UTF-8", HTTPStatus.BAD_REQUEST) from None
    except json.JSONDecodeError as error:
        raise Refusal(f"invalid JSON: {error}", HTTPStatus.BAD_REQUEST) from None
    except ValidationError as error:
        raise _refusal(error, schema) from None
    request.inputs = [next(nodes) if isinstance(item, dict) else item for item in request.inputs]
    return request


def read_input(item: object) -> Input | Unreadable:
    """One of a request's inputs."""
    if isinstance(item, str):
        return _read_notation(item)
    if not isinstance(item, Excerpt):
        return Unreadable(HalogenError("an input must be a string in the text notation, or a JSON object"))
    # As with a mapping in Python, the path of keys says where an error is.
    source = jsontext.read_excerpt(item)
    if isinstance(source, Unreadable):
        return Unreadable(HalogenError(source.error.message), source.metadata)
    return replace(source, place=None)


def _read_notation(notation: str) -> Input | Unreadable:
    try:
        return text.parse(notation)
    except HalogenError as error:
        first = next(split(io.StringIO(notation, newline=None), _START.file), None)
        return Unreadable(error, first.metadata if first else ())


def _without_nodes(body: str) -> tuple[str, Iterator[Excerpt]]:
    """The body with an empty object for each node, so that it is never deep; and the nodes."""
    pieces: list[str] = []
    nodes = []
    depth = start = end = 0
    for found in _STRING_OR_BRACKET.finditer(body):
        if found[0] in ("[", "{"):
            depth += 1
            start = found.start() if depth == _NODE_DEPTH else start
        elif found[0] in ("]", "}"):
            if depth == _NODE_DEPTH:
                nodes.append(body[start : found.end()])
                pieces += body[end:start], _blanked(nodes[-1])
                end = found.end()
            depth -= 1
            if depth <= 0:
                break
    if depth >= _NODE_DEPTH:
        raise json.JSONDecodeError("A bracket is not closed", body, start)
    return "".join(pieces) + body[end:], (Excerpt(node, _START) for node in nodes)


def _blanked(node: str) -> str:
    """An empty object that takes up the same lines and columns, so that later errors keep their places."""
    return "{" + "\n".join([" " * len(line) for line in node[1:-1].split("\n")]) + "}"


def _refusal(error: ValidationError, schema: type[GenerateRequest]) -> Refusal:
    fault = error.errors(include_input=False)[0]
    name, bounds = ".".join(map(str, fault["loc"])), fault.get("ctx", {})
    match fault["type"]:
        case "model_type":
            message = 'the body must be a JSON object, such as {"inputs": ["(/ dog)"]}'
        case "extra_forbidden":
            known = suggestion(name, schema.model_fields) or f"; the fields are {', '.join(schema.model_fields)}"
            message = f"unknown field {name!r}{known}"
        case "too_long":
            message = f"the number of inputs exceeds the limit of {bounds['max_length']:,}"
        case "string_too_long":
            message = f"{name} exceeds the limit of {bounds['max_length']:,} characters"
        case "less_than_equal":
            message = f"{name} exceeds the limit of {bounds['le']:,}"
        case _:
            message = f"{name or 'the body'}: {fault['msg'].replace('Input should', 'must')}"
    return Refusal(message, HTTPStatus.UNPROCESSABLE_ENTITY)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise Refusal(f"the key {key!r} is repeated", HTTPStatus.BAD_REQUEST)
        data[key] = value
    return data


def _number(digits: str) -> int | float:
    """JSON makes no difference between 5 and 5.0. A huge number becomes a float, which no field takes."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) <= _LARGEST_INTEGER else number


def _constant(name: str) -> NoReturn:
    raise Refusal(f"invalid JSON: {name} is not a number", HTTPStatus.BAD_REQUEST)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_number, parse_float=_number, parse_constant=_constant)
