"""The value of each feature on one path: the score taken apart."""

from halogen.ranker.align import Path
from halogen.ranker.length import length
from halogen.ranker.ngram import LanguageModel
from halogen.ranker.scorer import Scorer
from halogen.ranker.walk import ready_items
from halogen.ranker.weights import Weights


def feature_values(path: Path, model: LanguageModel, scorer: Scorer) -> Weights:
    """The unweighted features, laid out as their weights are."""
    found = [model.look_up(token) for word in path.words for token in word.tokens]
    return Weights(
        ngram=model.score(model.sentence_start, [*(term for term, _ in found), model.end])[0],
        unknown=sum(is_unknown for _, is_unknown in found),
        length=length(path.words),
        priors=sum(node.priors[index] for node, index in path.choices),
        order=_order(path, scorer),
        choices=sum(scores[index] for node, index in path.choices if (scores := scorer.choices(node))),
    )


def _order(path: Path, scorer: Scorer) -> float:
    total = 0.0
    for bag, order in path.orders:
        if model := scorer.order(bag):
            placed, last = 0, -1
            for index in order:
                ready = ready_items(bag, placed, len(order))
                total += model(placed, last, ready)[ready.index(index)]
                placed, last = placed | 1 << index, index
    return total
