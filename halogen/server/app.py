"""The routes. They only move bytes, so that nothing in a request can hold up the others."""

import asyncio
import json
from collections.abc import Callable, Mapping
from http import HTTPStatus
from importlib.resources import files
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from halogen import __version__
from halogen.realizer import Realizer
from halogen.server import limits, schemas
from halogen.server.body import Refusal
from halogen.server.pool import Pool
from halogen.server.tasks import Task

_JSON = "application/json"
_PLAYGROUND = {
    "/": ("index.html", "text/html"),
    "/playground.css": ("playground.css", "text/css"),
    "/playground.js": ("playground.js", "text/javascript"),
    "/examples.fv": ("examples.fv", "text/plain"),
}
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src blob: data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_REFUSALS = {
    400: "The body is not JSON.",
    408: "The body did not arrive within the time limit.",
    413: f"The body has more than {limits.BODY_BYTES:,} bytes.",
    422: "A field is unknown, missing, wrong or past its limit.",
    503: "No worker was free within the time limit.",
}


def create_app(realizer: Realizer, workers: int, seconds: float = limits.SECONDS) -> FastAPI:
    pool = Pool(realizer, workers, seconds)
    # FastAPI's documentation pages load their scripts from another site.
    app = FastAPI(
        title="halogen",
        version=__version__,
        summary="Feature-value structures in, ranked English out.",
        description=f"Work on a request stops after {seconds:g} s. Inputs that it has not finished get an `error`.",
        docs_url=None,
        redoc_url=None,
        lifespan=lambda _: pool.running(),
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={Refusal: _refused, HTTPException: _misrouted},
    )

    async def answer(request: Request, schema: type[schemas.GenerateRequest]) -> Response:
        results = await pool.results(Task(schema, await _body(request, seconds)))
        return Response(b'{"results": [%b]}\n' % b", ".join(results), media_type=_JSON)

    @app.post("/v1/generate", **_described(schemas.GenerateRequest, schemas.GenerateAnswer))
    async def generate(request: Request) -> Response:
        """The best sentences for each input. A bad input fills its own `error`."""
        return await answer(request, schemas.GenerateRequest)

    @app.post("/v1/explain", **_described(schemas.ExplainRequest, schemas.ExplainAnswer))
    async def explain(request: Request) -> Response:
        """The same, with the shares of each score, the choices, the rules and a picture of the forest."""
        return await answer(request, schemas.ExplainRequest)

    @app.get("/health", responses={503: {"model": schemas.Health, "description": "No worker is ready."}})
    async def health(response: Response) -> schemas.Health:
        """Answers at once, however busy the workers are."""
        ready = pool.ready
        response.status_code = HTTPStatus.OK if ready else HTTPStatus.SERVICE_UNAVAILABLE
        return schemas.Health(status="ok" if ready else "starting", version=__version__, workers=ready)

    for path, (name, media_type) in _PLAYGROUND.items():
        app.add_route(path, _page(name, media_type), include_in_schema=False)
    return app


def _described(request: type[schemas.GenerateRequest], answer: type) -> dict[str, Any]:
    """What OpenAPI says of a route whose body FastAPI never parses."""
    body = {"required": True, "content": {_JSON: {"schema": request.model_json_schema()}}}
    refusals = {status: {"model": schemas.Failure, "description": reason} for status, reason in _REFUSALS.items()}
    return {"response_model": answer, "responses": refusals, "openapi_extra": {"requestBody": body}}


async def _body(request: Request, seconds: float) -> bytes:
    """The body, counted as it arrives, since a chunked one declares no length."""
    _limit_size(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                _limit_size(len(body))
    except (TimeoutError, ClientDisconnect):
        raise Refusal(f"the body did not arrive within {seconds:g} s", HTTPStatus.REQUEST_TIMEOUT) from None
    return bytes(body)


def _limit_size(size: int) -> None:
    if size > limits.BODY_BYTES:
        message = f"the size of the body exceeds the limit of {limits.BODY_BYTES:,} bytes"
        raise Refusal(message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def _page(name: str, media_type: str) -> Callable[[Request], Response]:
    content = (files("halogen.server") / "playground" / name).read_bytes()
    return lambda _: Response(content, headers=_PAGE_HEADERS, media_type=media_type)


async def _refused(_: Request, refusal: Refusal) -> Response:
    busy = refusal.status == HTTPStatus.SERVICE_UNAVAILABLE
    return _failure(refusal.message, refusal.status, {"Retry-After": "1"} if busy else None)


async def _misrouted(_: Request, error: HTTPException) -> Response:
    return _failure(error.detail.lower(), error.status_code, error.headers)


def _failure(message: str, status: int, headers: Mapping[str, str] | None) -> Response:
    return Response(json.dumps({"error": message}) + "\n", status, headers, _JSON)
