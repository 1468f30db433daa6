"""The bodies of requests and answers, as OpenAPI describes them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from halogen import limits as input_limits
from halogen.explain.account import MOST_SENTENCES, Wanted
from halogen.explain.trace import Choice, Fired
from halogen.results import Realization
from halogen.server import limits

_EXAMPLE = ["(/ eat :subject (/ dog) :object (/ bone))", {"instance": "sleep", "subject": "they"}]


class GenerateRequest(BaseModel):
    """An option that is absent or null has the value that the server was started with."""

    model_config = ConfigDict(extra="forbid", strict=True)

    inputs: list[Any] = Field(
        max_length=limits.INPUTS,
        description="Each is a string in the text notation, or a node as a JSON object. Anything else gets an `error`.",
        examples=[_EXAMPLE],
    )
    n: int = Field(1, ge=1, le=input_limits.BEST, description="How many distinct sentences for each input.")
    plain: bool | None = Field(None, description="Give every absent property its unmarked value.")
    defaults: dict[str, str] | None = Field(
        None, description="What absence means for some features.", examples=[{"tense": "past"}]
    )
    permute: bool | None = Field(None, description="Let the ranker order repeated modifiers.")
    ranker: Literal["full", "ngram"] | None = Field(None, description="All models, or the n-gram model alone.")
    beam: int | None = Field(None, ge=0, description="The width of the beam; 0 searches exactly.")
    amr: bool | None = Field(None, description="Read inputs as AMR, in which :topic means 'about'.")


class ExplainRequest(GenerateRequest):
    """An option that is absent or null has the value that the server was started with."""

    n: int = Field(1, ge=1, le=MOST_SENTENCES, description="How many distinct sentences for each input.")
    want: str | None = Field(
        None, max_length=limits.WANT_CHARACTERS, description="A sentence to look for in each forest."
    )


class Result(BaseModel):
    """What became of one input."""

    index: int
    id: str | None
    realizations: list[Realization] = Field(description="Best first.")
    paths: int = Field(description="The exact number of paths in the forest. It can have thousands of digits.")
    warnings: list[str]
    error: str | None = Field(description="Why there are no realizations.")


class ExplainedRealization(BaseModel):
    text: str
    tokens: list[str]
    score: float
    shares: dict[str, float] = Field(description="Each feature's share of the score.")


class ExplainedResult(Result):
    """A result with the reasons for it. One with an error may lack them."""

    realizations: list[ExplainedRealization]  # type: ignore[assignment]
    choices: list[Choice] = []
    rules: list[Fired] = []
    want: Wanted | None = None
    svg: str | None = Field(None, description="A picture of the forest.")


class GenerateAnswer(BaseModel):
    results: list[Result]


class ExplainAnswer(BaseModel):
    results: list[ExplainedResult]


class Health(BaseModel):
    status: Literal["ok", "starting"]
    version: str
    workers: int = Field(description="Worker processes that are ready, whether busy or idle.")


class Failure(BaseModel):
    """Why a whole request was refused."""

    error: str
