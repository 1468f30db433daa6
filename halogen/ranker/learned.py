"""Opens a learned model when a forest first needs it, so that other forests never wait for numpy."""

from collections.abc import Iterable
from importlib.resources import files
from os import PathLike
from threading import Lock
from typing import TYPE_CHECKING

from halogen.forest import Alternatives, Bag
from halogen.ranker.description import Tree
from halogen.ranker.scorer import Scorer
from halogen.ranker.walk import Branch
from halogen.ranker.weights import DEPENDENCIES, NGRAM_ALONE, PHRASES

if TYPE_CHECKING:
    from halogen.ranker.model import Model


class Learned:
    """The model in a file, or else the shipped one. A user's file is read at once, so that its faults show at once."""

    def __init__(self, path: str | PathLike[str] | None) -> None:
        self._path = str(files("halogen.lm") / "english.npz") if path is None else path
        self._model: Model | None = None
        self._lock = Lock()
        if path is not None:
            self._open()

    def scorer(self, branches: Iterable[Branch]) -> Scorer:
        """The weights and predictions for the forest with these nodes."""
        decisions = dict.fromkeys([n.decision for n in branches if isinstance(n, Alternatives) and n.decision])
        mothers = [node.mother for node in branches if isinstance(node, Bag)]
        if not decisions and not mothers:
            return Scorer(NGRAM_ALONE, None)
        from halogen.ranker.predictions import ForestPredictions

        model = self._open()
        tree = Tree([*reversed(mothers), *(decision.phrase for decision in decisions)])
        weights = model.weights.get(DEPENDENCIES if tree.is_dependency_tree else PHRASES)
        return Scorer(weights, ForestPredictions(model, tree, decisions)) if weights else Scorer(NGRAM_ALONE, None)

    def _open(self) -> "Model":
        from halogen.ranker.model import load

        with self._lock:
            if self._model is None:
                self._model = load(self._path)
            return self._model
