"""Text files to one array of vocabulary numbers."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from halogen import vocabulary
from halogen.errors import HalogenError
from halogen.lm_training.tokenizer import tokenize
from halogen.textfile import read_lines

# Every vocabulary starts with these entries.
_SPECIAL = (vocabulary.UNKNOWN, vocabulary.START, vocabulary.END)
UNKNOWN, START, END = range(len(_SPECIAL))


class Corpus(NamedTuple):
    """A text as indices into `entries`, with each sentence between START and END."""

    entries: list[str]
    text: NDArray[np.int32]


def read_sentences(path: Path) -> Iterator[list[str]]:
    """The tokenized sentences of a UTF-8 file, plain or compressed, that has a paragraph on each line."""
    for line in tqdm(read_lines(path), desc=path.name, unit=" lines", unit_scale=True, disable=None):
        yield from tokenize(line)


def encode(sentences: Iterable[Sequence[str]], min_count: int = 1, min_name_count: int = 1) -> Corpus:
    """Choose a vocabulary, and give each token the entry that the ranker will look it up by."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    start, end = (numbers[special] for special in (vocabulary.START, vocabulary.END))
    tokens = array("i")
    for sentence in sentences:
        tokens.append(start)
        tokens.extend(map(numbers.__getitem__, sentence))
        tokens.append(end)
    if not tokens:
        raise HalogenError("there is no text to train on")

    text = np.asarray(tokens)
    counts = dict(zip(numbers, np.bincount(text).tolist(), strict=True))
    kept = _frequent_entries(counts, min_count, min_name_count)
    chosen = [token if token in _SPECIAL else _choose(token, kept) for token in numbers]
    entries = [*_SPECIAL, *sorted(set(chosen).difference(_SPECIAL))]
    index = {entry: number for number, entry in enumerate(entries)}
    return Corpus(entries, np.array([index[entry] for entry in chosen], dtype=np.int32)[text])


def _frequent_entries(counts: dict[str, int], min_count: int, min_name_count: int) -> set[str]:
    """Those seen `min_count` times without a capital, or `min_name_count` times in all."""
    total: Counter[str] = Counter()
    uncapitalized: Counter[str] = Counter()
    for token, times in counts.items():
        entry = vocabulary.entry(token)
        total[entry] += times
        if not token[0].isupper():
            uncapitalized[entry] += times
    enough = max(min_count, min_name_count)
    return {entry for entry, times in total.items() if times >= enough or uncapitalized[entry] >= min_count}


def _choose(token: str, kept: set[str]) -> str:
    *specific, open_class = vocabulary.candidates(token)
    return next((entry for entry in specific if entry in kept), open_class)
