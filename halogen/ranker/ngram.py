"""The n-gram feature: KenLM models, and the count of the words that they don't know."""

import os
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from math import log10
from typing import Any, TypeAlias

import kenlm

from halogen.errors import HalogenError
from halogen.vocabulary import END, NAME, RARE, UNKNOWN, candidates

State: TypeAlias = Any
"""What a model remembers of the tokens so far. States that are equal score any continuation alike."""

_CACHED_TOKENS = 20_000


class Ngrams:
    """One KenLM model. It scores *terms*: tokens as its vocabulary spells them."""

    def __init__(self, path: str) -> None:
        self._model = _load(path)
        self.order: int = self._model.order
        self.no_context = kenlm.State()
        self.sentence_start = kenlm.State()
        self._model.NullContextWrite(self.no_context)
        self._model.BeginSentenceWrite(self.sentence_start)
        self.end: Any = END
        self.look_up = lru_cache(_CACHED_TOKENS)(self._look_up)

    def _look_up(self, token: str) -> tuple[Any, bool]:
        """A token's term, and whether it is unknown: stood in for by a class such as `<unk>`."""
        # KenLM reads C strings: it would take "a\0b" for "a", and can't encode a lone surrogate.
        for term in candidates(token) if token.isprintable() else ():
            if term in self._model:
                return term, term in (NAME, RARE)
        return UNKNOWN, True

    def score(self, state: State, terms: Iterable[Any]) -> tuple[float, State]:
        """The log10 probability of the terms after a state, and the state that they lead to."""
        total = 0.0
        base_score = self._model.BaseScore
        for term in terms:
            following = kenlm.State()
            total += base_score(state, term, following)
            state = following
        return total, state


class Mixture:
    """Several models, interpolated linearly with equal weights. Its terms and states have one part for each."""

    def __init__(self, models: Sequence[Ngrams]) -> None:
        self._models = models
        self.order = max(model.order for model in models)
        self.no_context: State = tuple(model.no_context for model in models)
        self.sentence_start: State = tuple(model.sentence_start for model in models)
        self.end: Any = ((END, False),) * len(models)
        self.look_up = lru_cache(_CACHED_TOKENS)(self._look_up)

    def _look_up(self, token: str) -> tuple[Any, bool]:
        found = [model.look_up(token) for model in self._models]
        unknown = all(is_unknown for _, is_unknown in found)
        return tuple((term, is_unknown and not unknown) for term, is_unknown in found), unknown

    def score(self, state: State, terms: Iterable[Any]) -> tuple[float, State]:
        """As `Ngrams.score`. A model that doesn't know a word that another knows gives it no probability."""
        total = 0.0
        for term in terms:
            probability, states = 0.0, []
            for model, context, (part, abstains) in zip(self._models, state, term, strict=True):
                score, following = model.score(context, (part,))
                probability += 0.0 if abstains else 10.0**score
                states.append(following)
            total += log10(probability / len(states))
            state = tuple(states)
        return total, state


LanguageModel: TypeAlias = Ngrams | Mixture


def language_model(paths: Sequence[str | os.PathLike[str]]) -> LanguageModel:
    """The models in these files, as one. `default`, or no path at all, names the shipped model."""
    shipped = str(files("halogen.lm") / "english.klm")
    models = [Ngrams(shipped if path == "default" else os.fspath(path)) for path in paths or ["default"]]
    return models[0] if len(models) == 1 else Mixture(models)


def _load(path: str) -> Any:
    if not os.path.isfile(path):
        raise HalogenError(f"{path}: no such language model")
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    config.load_method = kenlm.LoadMethod.LAZY
    try:
        return kenlm.Model(path, config)
    except (OSError, UnicodeError, MemoryError) as error:
        raise HalogenError(f"{path}: not a readable ARPA or KenLM binary language model") from error
