"""Write a model in the ARPA format."""

from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np
from tqdm import tqdm

from halogen.lm_training.corpus import START
from halogen.lm_training.counts import Integers
from halogen.lm_training.kneser_ney import Level

_BATCH = 100_000
_NEVER = -99.0  # the format's log of zero


def write_arpa(levels: Sequence[Level], entries: Sequence[str], out: IO[str]) -> None:
    kept = [np.flatnonzero(level.kept) for level in levels]
    out.write("\\data\\\n")
    out.writelines(f"ngram {order}={len(rows)}\n" for order, rows in enumerate(kept, 1))
    spellings = np.array(entries, dtype=object)
    with tqdm(desc="writing", total=sum(map(len, kept)), unit=" n-grams", unit_scale=True, disable=None) as progress:
        for order, rows in enumerate(kept, 1):
            out.write(f"\n\\{order}-grams:\n")
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                words = [spellings[column] for column in _word_columns(levels[:order], batch)]
                out.writelines(_lines(levels[order - 1], batch, list(map(" ".join, zip(*words, strict=True)))))
                progress.update(len(batch))
    out.write("\n\\end\\\n")


def _word_columns(levels: Sequence[Level], rows: Integers) -> list[Integers]:
    """The first, second… words of some n-grams of the last level."""
    columns = []
    for level in reversed(levels):
        columns.append(level.ngrams.last[rows])
        rows = level.ngrams.context[rows]
    return columns[::-1]


def _lines(level: Level, rows: Integers, texts: Sequence[str]) -> Iterator[str]:
    scores = np.where(level.ngrams.last[rows] == START, _NEVER, np.log10(level.probability[rows]))
    for score, text, backoff in zip(scores.tolist(), texts, np.log10(level.backoff[rows]).tolist(), strict=True):
        yield f"{score:.6f}\t{text}\t{backoff:.6f}\n" if backoff else f"{score:.6f}\t{text}\n"
