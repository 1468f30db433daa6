"""How well a language model, as the ranker reads it, predicts a text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from halogen.errors import HalogenError
from halogen.ranker.ngram import LanguageModel


class Fit(NamedTuple):
    tokens: int  # with one for the end of each sentence
    unknown: int
    perplexity: float


def measure(model: LanguageModel, sentences: Iterable[Sequence[str]]) -> Fit:
    """Unknown tokens are context, but go unscored: their classes are so likely that ignorance would pay."""
    tokens, unknown, total = 0, 0, 0.0
    for sentence in sentences:
        state = model.sentence_start
        for term, is_unknown in (*map(model.look_up, sentence), (model.end, False)):
            score, state = model.score(state, (term,))
            tokens += 1
            unknown += is_unknown
            total += 0.0 if is_unknown else score
    if not tokens:
        raise HalogenError("there is no text to score")
    return Fit(tokens, unknown, 10 ** (-total / (tokens - unknown)))
