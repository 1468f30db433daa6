"""Scores the shallow track of the Surface Realisation shared task as its organisers did.

Outputs and references are tokenized and in lower case, and BLEU-4 is NLTK's, with smoothing method 2.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from halogen.errors import HalogenError
from halogen.notation.conll_table import Sentence
from halogen.notation.conllu import HINT, to_node
from halogen.notation.structure import Input
from halogen.parallel import ordered_map
from halogen.realizer import Realizer
from halogen.treebank import conll, dsif

# Our tokens are the Penn Treebank's, in which a straight quote is spelt by its direction.
_STRAIGHT_QUOTES = {"``": '"', "''": '"'}


@dataclass(frozen=True, slots=True)
class TaskScores:
    """Percentages, over all sentences. The oracle has every word and constituent right, but no crossing branches."""

    sentences: int
    coverage: float
    bleu: float
    exact: float
    oracle_bleu: float
    oracle_exact: float


def score(
    inputs: Sequence[conll.Entry], references: Sequence[conll.Entry], realizer: Realizer, hints: bool, jobs: int = 1
) -> tuple[TaskScores, list[str]]:
    """The scores, and the errors of the inputs that failed. A failure counts as an empty output."""
    if len(inputs) != len(references):
        raise HalogenError(f"there are {len(inputs):,} inputs, but {len(references):,} references")
    oracle = []
    for reference in references:
        if reference.tree is None:
            raise reference.error or HalogenError("malformed reference", reference.place)
        oracle.append(_words(dsif.projective_tokens(reference.tree)))
    gold = [_words(reference.tokens) for reference in references]
    realize = partial(_realized, realizer, inputs, hints)
    outputs, errors = zip(*ordered_map(realize, range(len(inputs)), min(jobs, len(inputs))), strict=True)
    scores = TaskScores(
        len(gold), 100 * fmean(map(bool, outputs)), *_bleu_and_exact(gold, outputs), *_bleu_and_exact(gold, oracle)
    )
    return scores, [error for error in errors if error]


def _realized(realizer: Realizer, inputs: Sequence[conll.Entry], hints: bool, number: int) -> tuple[list[str], str]:
    entry = inputs[number]
    if entry.tree is None:
        return [], str(entry.error)
    try:
        result = realizer.generate(Input(to_node(entry.tree if hints else _without_hints(entry.tree))))
    except HalogenError as error:
        return [], str(error.at(entry.place))
    return _words(_STRAIGHT_QUOTES.get(token, token) for token in result.realizations[0].tokens), ""


def _without_hints(sentence: Sentence) -> Sentence:
    rows = (row._replace(feats=tuple(pair for pair in row.feats if pair[0].lower() != HINT)) for row in sentence.rows)
    return sentence._replace(rows=tuple(rows))


def _words(tokens: Iterable[str]) -> list[str]:
    return " ".join(tokens).lower().split()


def _bleu_and_exact(references: Sequence[list[str]], outputs: Sequence[list[str]]) -> tuple[float, float]:
    from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu  # Slow to import, and needed only here.

    bleu = corpus_bleu([[words] for words in references], outputs, smoothing_function=SmoothingFunction().method2)
    return 100 * float(bleu), 100 * fmean(wanted == found for wanted, found in zip(references, outputs, strict=True))
