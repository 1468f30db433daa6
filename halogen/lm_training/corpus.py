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
from halogen.lm_training.tokenizer import chunks_of, tokenize, tokenize_alone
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
    for line in _paragraphs(path):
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
    return _corpus(list(numbers), np.asarray(tokens), min_count, min_name_count)


def skim(paths: Iterable[Path], min_count: int, min_name_count: int) -> Corpus:
    """Like `encode` on the files' sentences, but rougher, and several times as fast.

    Each run of text between spaces is tokenized once, without its context. One that occurs only once stays whole.
    """
    chunks: dict[str, int] = defaultdict(count().__next__)
    read = array("i")
    for path in paths:
        for line in _paragraphs(path):
            read.extend(map(chunks.__getitem__, chunks_of(line)))
    numbers: dict[str, int] = defaultdict(count().__next__)
    boundary = [numbers[vocabulary.END], numbers[vocabulary.START]]
    tokens, bounds = array("i"), array("i", [0])
    for chunk, times in zip(chunks, np.bincount(np.asarray(read)).tolist(), strict=True):
        words, is_last = tokenize_alone(chunk) if times > 1 else ((chunk,), False)
        tokens.extend(map(numbers.__getitem__, words))
        tokens.extend(boundary if is_last else ())
        bounds.append(len(tokens))
    starts, sizes = np.asarray(bounds)[read], np.diff(bounds)[read]
    places = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
    return _corpus(list(numbers), np.asarray(tokens)[places], min_count, min_name_count)


def _paragraphs(path: Path) -> Iterator[str]:
    yield from tqdm(read_lines(path), desc=path.name, unit=" lines", unit_scale=True, disable=None)


def _corpus(tokens: list[str], text: NDArray[np.int32], min_count: int, min_name_count: int) -> Corpus:
    """From a text of indices into `tokens`."""
    if not len(text):
        raise HalogenError("there is no text to train on")
    counts = dict(zip(tokens, np.bincount(text, minlength=len(tokens)).tolist(), strict=True))
    kept = _frequent_entries(counts, min_count, min_name_count)
    chosen = [token if token in _SPECIAL else _choose(token, kept) for token in tokens]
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
