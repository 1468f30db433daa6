"""Word vectors from plain text, so that the model knows something of words that no treebank holds."""

import tomllib
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from halogen.lexicon.inflection import inflect
from halogen.lm_training.corpus import START, skim
from halogen.ranker.model import VECTOR_SCALE, numbered

_MIN_COUNT, _MIN_NAME_COUNT = 20, 60
_CONTEXTS = {-2: 400, -1: 1200, 1: 1200, 2: 400}
"""For each offset from a word, how many of the most frequent words count as its neighbours there."""
_SIZE = 72
_LEFT_NEIGHBOURS = 28
_ENGLISH = tomllib.loads((files("halogen.grammar") / "word-vectors.toml").read_text(encoding="utf-8-sig"))

Matrix = NDArray[np.float32]


class WordVectors(NamedTuple):
    """A row of `vectors` for each word. The first word is empty, and stands for all that have no vector."""

    words: list[str]
    vectors: NDArray[np.int8]


NO_VECTORS = WordVectors([""], np.zeros((1, 0), np.int8))


def word_vectors(texts: Iterable[Path], rng: np.random.Generator) -> WordVectors:
    """Each word's neighbours, reduced by SVD, with what its inflected forms add and how often each form is used."""
    entries, text = skim(texts, _MIN_COUNT, _MIN_NAME_COUNT)
    counts = np.bincount(text, minlength=len(entries))
    ranks = np.argsort(np.argsort(-counts, kind="stable")).astype(np.int32)
    neighbours = {offset: _neighbours(text, ranks, offset, most) for offset, most in _CONTEXTS.items()}
    left = np.sqrt(neighbours[-1][:, :_LEFT_NEIGHBOURS] / (counts[:, None] + 1))
    reduced = _reduced(np.hstack([_association(each, counts) for each in neighbours.values()]), rng)
    columns = [reduced, 4 * left, np.log10(counts[:, None] + 1) - 2.5]
    numbers = numbered(entries)
    for form, size in _ENGLISH["forms"].items():
        inflected = _inflected(numbers, form)
        columns += reduced[inflected, :size], np.log10((counts[inflected] + 5) / (counts + 5))[:, None]
    columns += _tense_habits(text, numbers)
    vectors = np.clip(np.rint(np.hstack(columns) * VECTOR_SCALE), -127, 127).astype(np.int8)
    vectors[0] = 0
    return WordVectors(["", *entries[1:]], vectors)


def _tense_habits(text: NDArray[np.int32], numbers: dict[str, int]) -> list[Matrix]:
    """The log odds of the past against the present: for each word as a verb, and in the sentences that hold it."""
    subjects = [numbers[word] for word in _ENGLISH["subjects"] if word in numbers]
    after_subject = np.flatnonzero(np.isin(text[:-1], subjects)) + 1
    verbs = text[after_subject]
    finite = np.bincount(verbs, minlength=len(numbers))
    sentence_of = np.cumsum(text == START, dtype=np.int32)
    as_verb, around = [], []
    for form in _ENGLISH["tenses"]:
        inflected = _inflected(numbers, form)
        as_verb.append(finite[inflected] + 3)
        has_form = np.zeros(sentence_of[-1] + 1, bool)
        has_form[sentence_of[after_subject[np.isin(verbs, inflected)]]] = True
        times = np.bincount(text[has_form[sentence_of]], minlength=len(numbers))
        around.append((times + 5) / (times.sum() + 5))
    odds = np.log(as_verb[0] / as_verb[1]), 2 * np.log(around[0] / around[1])
    return [each[:, None].astype(np.float32) for each in odds]


def _inflected(numbers: dict[str, int], form: str) -> NDArray[np.intp]:
    """The number of each entry's form, or else 0. That is <unk>, whose counts and vector are zero."""
    return np.array([numbers.get(inflect(entry, form)[0], 0) for entry in numbers])


def _neighbours(text: NDArray[np.int32], ranks: NDArray[np.int32], offset: int, most: int) -> Matrix:
    """How often each word has each of the most frequent words at this offset."""
    words, others = (text[:-offset], text[offset:]) if offset > 0 else (text[-offset:], text[:offset])
    context = ranks[others]
    frequent = context < most
    cells = words[frequent].astype(np.intp) * most + context[frequent]
    return np.bincount(cells, minlength=len(ranks) * most).astype(np.float32).reshape(len(ranks), most)


def _association(neighbours: Matrix, counts: NDArray[np.intp]) -> Matrix:
    """Turns counts, in place, into a damped measure of how much a word favours each neighbour."""
    neighbours /= counts[:, None].astype(np.float32) + 1
    neighbours /= (neighbours.mean(axis=0) + 1e-9) ** 0.5
    return np.sqrt(neighbours, out=neighbours)


def _reduced(matrix: Matrix, rng: np.random.Generator) -> Matrix:
    """The main components of the rows, by randomized SVD (Halko, Martinsson and Tropp 2011)."""
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True) + 1e-9
    matrix[1:] -= matrix[1:].mean(axis=0)
    basis = rng.standard_normal((matrix.shape[1], 2 * _SIZE), np.float32)
    for _ in range(4):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis))[0]
    left, values, _ = np.linalg.svd(matrix @ basis, full_matrices=False)
    rows: Matrix = left[:, :_SIZE] * np.sqrt(values[:_SIZE])
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9
    return rows * np.float32(0.7 * _SIZE**0.5)
