"""Learned models, and their file: a numpy archive of plain arrays, with a JSON header. Nothing in it is pickled.

A file has a model for each kind of input that it was trained on, `phrases` or `dependencies`. They share word vectors.
"""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import isfinite
from os import PathLike
from typing import Any
from zipfile import BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray

from halogen.errors import HalogenError
from halogen.ranker import network
from halogen.ranker.description import word_features
from halogen.ranker.weights import DEPENDENCIES, NGRAM_ALONE, PHRASES, Weights
from halogen.vocabulary import candidates

FORMAT = "halogen-ranker"
VERSION = 1
VECTOR_SCALE = 32
"""Word vectors are stored as bytes, in steps of one over this."""
_LARGEST = 500_000_000
"""The most bytes that a file may unpack to."""
_DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    EOFError,
    MemoryError,
    RuntimeError,
    BadZipFile,
    zlib.error,
)
_candidates = lru_cache(20_000)(candidates)


@dataclass
class Model:
    """`features`, `outcomes` and `words` number the rows or columns of the parameters and the word vectors.

    Feature 0 is present everywhere, and word 0 is any word without a vector.
    """

    features: dict[str, int]
    outcomes: dict[str, int]
    words: dict[str, int]
    word_vectors: NDArray[np.int8]
    parameters: dict[str, NDArray[np.floating]] = field(default_factory=dict)
    weights: Weights = NGRAM_ALONE

    def feature_numbers(self, features: Iterable[str]) -> list[int]:
        """The rows of those features that the model knows."""
        return [0, *filter(None, map(self.features.get, features))]

    def node_numbers(self, words: Sequence[str], features: Sequence[Sequence[str]]) -> list[list[int]]:
        """The rows of the features of each node of a tree."""
        pairs = zip(words, features, strict=True)
        return [self.feature_numbers((*word_features(word), *others)) for word, others in pairs]

    def word_number(self, word: str) -> int:
        """The row of a word's vector."""
        return next(filter(None, map(self.words.get, _candidates(word))), 0) if word else 0

    def vectors(self, word_numbers: Sequence[int] | network.Indexes) -> NDArray[np.float32]:
        """The vectors in these rows."""
        return self.word_vectors[word_numbers].astype(np.float32) / np.float32(VECTOR_SCALE)


def numbered(names: Iterable[str]) -> dict[str, int]:
    """Each name with its position."""
    return {name: number for number, name in enumerate(names)}


def save(models: Mapping[str, Model], path: str | PathLike[str]) -> None:
    """Writes the file. The same models always give the same bytes."""
    shared = next(iter(models.values()))
    header: dict[str, Any] = {"format": FORMAT, "version": VERSION, "words": list(shared.words), "models": {}}
    arrays: dict[str, NDArray[Any]] = {"word_vectors": shared.word_vectors}
    for kind, model in models.items():
        names = {"features": list(model.features), "outcomes": list(model.outcomes)}
        header["models"][kind] = {"weights": model.weights._asdict(), **names}
        arrays |= {f"{kind}.{name}": values.astype(np.float16) for name, values in model.parameters.items()}
    arrays["header"] = np.frombuffer(json.dumps(header, separators=(",", ":")).encode(), np.uint8)
    try:
        with ZipFile(path, "w") as archive:
            for name, values in arrays.items():
                with archive.open(ZipInfo(f"{name}.npy"), "w") as member:
                    np.lib.format.write_array(member, values, allow_pickle=False)
    except OSError as error:
        raise HalogenError(f"{path}: {error.strerror}") from error


def load(path: str | PathLike[str], kinds: Iterable[str] = (PHRASES, DEPENDENCIES)) -> dict[str, Model]:
    """Reads those of these models that a file has, and checks that their parts fit together."""
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            if sum(member.file_size for member in ZipFile(file).infolist()) > _LARGEST:
                raise HalogenError(f"{path}: the model exceeds the limit of {_LARGEST:,} bytes")
            header = json.loads(archive["header"].tobytes())
            if header["format"] != FORMAT:
                raise ValueError("another program's file")
            if header["version"] != VERSION:
                raise HalogenError(f"{path}: the model has format {header['version']}; this halogen reads {VERSION}")
            return {kind: _model(header, archive, kind) for kind in kinds if kind in header["models"]}
    except OSError as error:
        raise HalogenError(f"{path}: {error.strerror or 'not a model from halogen train'}") from error
    except _DAMAGE as error:
        raise HalogenError(f"{path}: not a model from halogen train, or a damaged one") from error


def _model(header: dict[str, Any], archive: Any, kind: str) -> Model:
    own = header["models"][kind]
    names = own["features"], own["outcomes"], header["words"]
    features, outcomes, words = map(numbered, names)
    vectors = archive["word_vectors"].astype(np.int8, casting="no", copy=False)
    expected = network.shapes(len(archive[f"{kind}.probe"]), len(features), vectors.shape[1], len(outcomes))
    # Products are in double precision and their results are rounded to single, because the order in which BLAS adds
    # depends on its number of threads, and scores must not. The large table of features is only ever indexed.
    parameters = {name: archive[f"{kind}.{name}"].astype("f4" if name == "features" else "f8") for name in expected}
    weights = Weights(**own["weights"])
    if not (
        features
        and words
        and [len(features), len(outcomes), len(words)] == [len(each) for each in names]
        and vectors.shape[:-1] == (len(words),)
        and all(values.shape == expected[name] and np.isfinite(values).all() for name, values in parameters.items())
        and all(map(isfinite, weights))
    ):
        raise ValueError("the parts of the model don't fit together")
    return Model(features, outcomes, words, vectors, parameters, weights)
