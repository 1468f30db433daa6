"""Train a language model, from text files to an ARPA file."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from halogen.errors import HalogenError
from halogen.lm_training.arpa import write_arpa
from halogen.lm_training.corpus import START, encode, read_sentences
from halogen.lm_training.counts import count_ngrams
from halogen.lm_training.kneser_ney import estimate

ORDERS = range(2, 6)


@dataclass(frozen=True)
class Settings:
    """The options of `halogen lm train`."""

    order: int = 3
    prune: Sequence[int] = (0,)
    min_count: int = 1
    min_name_count: int = 2

    def __post_init__(self) -> None:
        if self.order not in ORDERS:
            raise HalogenError(f"--order must be from {ORDERS[0]} to {ORDERS[-1]}, not {self.order}")
        if len(self.prune) > self.order:
            raise HalogenError(f"--prune has {len(self.prune)} counts, but the model has {self.order} orders")
        if self.prune[0] != 0 or list(self.prune) != sorted(self.prune):
            raise HalogenError("--prune must start with 0 and never decrease, as in 0 1 1; --min-count drops words")
        if min(self.min_count, self.min_name_count) < 1:
            raise HalogenError("--min-count and --min-name-count must be 1 or more")


class Summary(NamedTuple):
    sentences: int
    tokens: int
    ngrams: list[int]  # how many the model has of each order
    orders_with_default_discounts: list[int]


def train(texts: Sequence[Path], model: Path, settings: Settings) -> Summary:
    """Write the model of some texts. Bad paths are refused before the long work starts."""
    _check_paths(texts, model)
    with _replacing(model) as out:
        sentences = chain.from_iterable(map(read_sentences, texts))
        corpus = encode(sentences, settings.min_count, settings.min_name_count)
        levels = estimate(count_ngrams(corpus, settings.order), settings.prune)
        write_arpa(levels, corpus.entries, out)
    starts = int(levels[0].ngrams.occurrences[START])
    return Summary(
        sentences=starts,
        tokens=len(corpus.text) - 2 * starts,
        ngrams=[int(level.kept.sum()) for level in levels],
        orders_with_default_discounts=[n for n, level in enumerate(levels, 1) if level.has_default_discounts],
    )


def _check_paths(texts: Sequence[Path], model: Path) -> None:
    if os.path.exists(model) and not os.path.isfile(model):
        raise HalogenError(f"{model}: can't write the model: not a regular file")
    for text in texts:
        if not os.path.exists(text):
            raise HalogenError(f"{text}: no such file")
        if os.path.exists(model) and text.samefile(model):
            raise HalogenError(f"{model}: the model would overwrite its own text")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[str]]:
    """A file that takes the place of `path` only once it is whole, so that a failed run keeps the old model."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="\n") as out:
            yield out
        partial.replace(path)
    except OSError as error:
        raise HalogenError(f"{path}: can't write the model: {error.strerror}") from error
    finally:
        if os.path.exists(partial):
            partial.unlink()
