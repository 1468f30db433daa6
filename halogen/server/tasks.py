"""All the work on a request, from its bytes to the JSON of each result. It runs in a worker process."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any, NamedTuple, cast

from halogen.batch import json_line
from halogen.errors import HalogenError
from halogen.explain.account import Account, explain
from halogen.explain.svg import to_svg
from halogen.realizer import CallOptions, Realizer, pipeline_of
from halogen.results import Result
from halogen.server import limits
from halogen.server.body import Refusal, read_input, read_request
from halogen.server.schemas import ExplainRequest, GenerateRequest

_log = logging.getLogger(__name__)


class Task(NamedTuple):
    """A request of which the first `done` inputs already have their results."""

    schema: type[GenerateRequest]
    body: bytes
    done: int = 0


@dataclass(frozen=True)
class _Illustrated(Account):
    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"svg": to_svg(self.picture) if self.picture else None}


def perform(task: Task, realizer: Realizer) -> Iterator[Refusal | int | bytes]:
    """A refusal; or the number of inputs, and then each result as soon as it is made."""
    try:
        request = read_request(task.body, task.schema)
        options = cast(CallOptions, request.model_dump(include=set(CallOptions.__annotations__), exclude_none=True))
        pipeline_of(realizer, **options)  # A bad option is a fault of the request, not of each input.
    except HalogenError as error:
        yield error if isinstance(error, Refusal) else Refusal(error.message, HTTPStatus.UNPROCESSABLE_ENTITY)
        return
    yield len(request.inputs)
    for index, item in enumerate(request.inputs[task.done :], task.done):
        yield _attempt(index, item, request, realizer, options)


def encoded(result: Result) -> bytes:
    # An error may quote a lone surrogate. Its backslash escape is also its escape in JSON.
    return json_line(result).rstrip("\n").encode(errors="backslashreplace")


def _attempt(index: int, item: object, request: GenerateRequest, realizer: Realizer, options: CallOptions) -> bytes:
    try:
        result = encoded(replace(_result(item, request, realizer, options), index=index))
        if len(result) <= limits.ANSWER_BYTES:
            return result
        reason = f"the size of the result exceeds the limit of {limits.ANSWER_BYTES:,} bytes"
    except MemoryError:
        reason = f"the memory for the input exceeds the limit of {limits.MEMORY_BYTES:,} bytes"
    except Exception as fault:  # A fault of ours on one input must not cost the others.
        _log.exception("internal error")
        reason = f"internal error: {type(fault).__name__}"
    return encoded(Result(index, error=reason))


def _result(item: object, request: GenerateRequest, realizer: Realizer, options: CallOptions) -> Result:
    source = read_input(item)
    if not isinstance(request, ExplainRequest):
        return next(realizer.generate_many([source], request.n, **options))
    account = explain(realizer, source, request.n, request.want, **options)
    return _Illustrated(**{name: getattr(account, name) for name in Account.__dataclass_fields__})
