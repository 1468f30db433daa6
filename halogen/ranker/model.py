"""A learned model, and its file: a numpy archive of plain arrays, with a JSON header. Nothing in it is pickled."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import isfinite
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from halogen.errors import HalogenError
from halogen.ranker import network
from halogen.ranker.description import word_features
from halogen.ranker.weights import Weights
from halogen.vocabulary import candidates

FORMAT = "halogen-ranker"
VERSION = 1
VECTOR_SCALE = 32
"""Word vectors are stored as bytes, in steps of one over this."""
_LARGEST = 500_000_000
"""The most bytes that a file may unpack to."""


@dataclass
class Model:
    """`features`, `outcomes` and `words` number the rows or columns of the parameters and the word vectors.

    Feature 0 is present everywhere, and word 0 is any word without a vector.
    """

    features: dict[str, int]
    outcomes: dict[str, int]
    words: dict[str, int]
    word_vectors: NDArray[np.int8]
    parameters: dict[str, NDArray[np.float32]] = field(default_factory=dict)
    weights: dict[str, Weights] = field(default_factory=dict)
    """For each kind of input that the model was trained on: `phrases`, `dependencies` or both."""

    def feature_numbers(self, features: Iterable[str]) -> list[int]:
        """The rows of those features that the model knows."""
        return [0, *filter(None, map(self.features.get, features))]

    def node_numbers(self, words: Sequence[str], features: Sequence[Sequence[str]]) -> list[list[int]]:
        """The rows of the features of each node of a tree."""
        pairs = zip(words, features, strict=True)
        return [self.feature_numbers((*word_features(word), *others)) for word, others in pairs]

    def word_number(self, word: str) -> int:
        """The row of a word's vector."""
        return next(filter(None, map(self.words.get, candidates(word))), 0) if word else 0

    def vectors(self, word_numbers: Sequence[int] | network.Indexes) -> NDArray[np.float32]:
        """The vectors in these rows."""
        return self.word_vectors[word_numbers].astype(np.float32) / np.float32(VECTOR_SCALE)


def numbered(names: Iterable[str]) -> dict[str, int]:
    """Each name with its position."""
    return {name: number for number, name in enumerate(names)}


def save(model: Model, path: str | PathLike[str]) -> None:
    """Writes the file. The same model always gives the same bytes."""
    header = {
        "format": FORMAT,
        "version": VERSION,
        "weights": {kind: weights._asdict() for kind, weights in model.weights.items()},
        **{name: list(getattr(model, name)) for name in ("features", "outcomes", "words")},
    }
    arrays = {
        "header": np.frombuffer(json.dumps(header, separators=(",", ":")).encode(), np.uint8),
        "word_vectors": model.word_vectors,
        **{name: values.astype(np.float16) for name, values in model.parameters.items()},
    }
    try:
        with zipfile.ZipFile(path, "w") as archive:
            for name, values in arrays.items():
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                    np.lib.format.write_array(member, values, allow_pickle=False)
    except OSError as error:
        raise HalogenError(f"{path}: {error.strerror}") from error


def load(path: str | PathLike[str]) -> Model:
    """Reads a file, and checks that its parts fit together."""
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            if sum(member.file_size for member in archive.zip.infolist()) > _LARGEST:
                raise HalogenError(f"{path}: the model exceeds the limit of {_LARGEST:,} bytes")
            header = json.loads(archive["header"].tobytes())
            if header["format"] == FORMAT and header["version"] != VERSION:
                raise HalogenError(f"{path}: the model has format {header['version']}; this halogen reads {VERSION}")
            return _model(header, archive)
    except OSError as error:
        raise HalogenError(f"{path}: {error.strerror or 'not a model from halogen train'}") from error
    except _DAMAGE as error:
        raise HalogenError(f"{path}: not a model from halogen train, or a damaged one") from error


_DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError, EOFError, MemoryError, RuntimeError),
    *(zipfile.BadZipFile, zlib.error),
)


def _model(header: dict[str, Any], archive: Any) -> Model:
    features, outcomes, words = (numbered(header[name]) for name in ("features", "outcomes", "words"))
    model = Model(features, outcomes, words, archive["word_vectors"].astype(np.int8, casting="no"))
    model.weights = {kind: Weights(**weights) for kind, weights in header["weights"].items()}
    expected = network.shapes(len(archive["probe"]), len(features), model.word_vectors.shape[1], len(outcomes))
    model.parameters = {name: archive[name].astype(np.float32) for name in expected}
    if not (
        header["format"] == FORMAT
        and all(0 < len(getattr(model, name)) == len(header[name]) for name in ("features", "words"))
        and len(outcomes) == len(header["outcomes"])
        and model.word_vectors.shape[:-1] == (len(words),)
        and all(values.shape == expected[name] for name, values in model.parameters.items())
        and all(np.isfinite(values).all() for values in model.parameters.values())
        and all(isfinite(weight) for weights in model.weights.values() for weight in weights)
    ):
        raise ValueError("the parts of the model don't fit together")
    return model
