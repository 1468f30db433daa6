"""Opens a learned model when a forest first needs it, so that other forests never wait for numpy."""

from collections.abc import Collection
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

SHIPPED = str(files("halogen.lm") / "english.npz")


class Learned:
    """The models in a file, or else the shipped ones. A user's file is read at once, to show its faults early."""

    def __init__(self, path: str | PathLike[str] | None) -> None:
        self._path = SHIPPED if path is None else path
        self._models: dict[str, Model | None] = {}
        self._lock = Lock()
        if path is not None:
            self._model(PHRASES)
            self._model(DEPENDENCIES)

    def scorer(self, branches: Collection[Branch]) -> Scorer:
        """The weights and predictions for the forest with these nodes."""
        decisions = dict.fromkeys([n.decision for n in branches if isinstance(n, Alternatives) and n.decision])
        mothers = [node.mother for node in branches if isinstance(node, Bag)]
        if decisions or mothers:
            tree = Tree([*reversed(mothers), *(decision.phrase for decision in decisions)])
            if model := self._model(DEPENDENCIES if tree.is_dependency_tree else PHRASES):
                from halogen.ranker.predictions import ForestPredictions

                return Scorer(model.weights, ForestPredictions(model, tree, decisions))
        return Scorer(NGRAM_ALONE, None)

    def _model(self, kind: str) -> "Model | None":
        from halogen.ranker.model import load

        with self._lock:
            if kind not in self._models:
                self._models[kind] = load(self._path, [kind]).get(kind)
            return self._models[kind]
