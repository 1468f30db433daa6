"""The account of one input: its result, with the reasons for it."""

from dataclasses import asdict, dataclass, field
from typing import Any, Unpack

from halogen.errors import HalogenError
from halogen.explain.lookup import candidates, missing_words, same_sentence
from halogen.explain.sketch import DEFAULT_NODES, Sketch, sketch
from halogen.explain.trace import Choice, Fired, Trace
from halogen.forest import Forest, Word
from halogen.notation.structure import Input, Unreadable
from halogen.pipeline import polished
from halogen.polish import polish
from halogen.ranker.search import Explanation, Ranked, Ranker
from halogen.realizer import CallOptions, Realizer, pipeline_of
from halogen.results import Realization, Result

MOST_SENTENCES = 100
SEARCH = "search"
"""The share that makes up the difference, if the beam reached a sentence by a path that is not its best."""

_ROUNDING = 1e-3


@dataclass(frozen=True, slots=True)
class Wanted:
    """A sentence that the user asked about. `margin` is its score less the winner's."""

    sentence: str
    held: bool
    text: str | None = None
    """As halogen prints it. If it is not held, the forest's sentence that differs only in punctuation or an article."""
    score: float | None = None
    margin: float | None = None
    shares: dict[str, float] = field(default_factory=dict)
    choices: list[Choice] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Account(Result):
    """`shares` has an entry for each realization. `choices`, and the path marked in `picture`, are the winner's."""

    shares: list[dict[str, float]] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    rules: list[Fired] = field(default_factory=list)
    want: Wanted | None = None
    picture: Sketch | None = None

    def to_dict(self) -> dict[str, Any]:
        data = super().to_dict()
        for realization, shares in zip(data["realizations"], self.shares, strict=True):
            realization["shares"] = dict(shares)
        return data | {
            "choices": [asdict(choice) for choice in self.choices],
            "rules": [asdict(rule) for rule in self.rules],
            "want": asdict(self.want) if self.want else None,
        }


def explain(
    realizer: Realizer,
    source: Input | Unreadable,
    n: int,
    want: str | None = None,
    nodes: int = DEFAULT_NODES,
    **options: Unpack[CallOptions],
) -> Account:
    """Explain the `n` best sentences, and sketch at most `nodes` of the forest. A bad input fills `error`."""
    if isinstance(source, Unreadable):
        return Account(id=source.id, error=str(source.error))
    pipeline = pipeline_of(realizer, **options)
    ranker, trace = pipeline.ranker, Trace(pipeline.settings)
    try:
        expansion = pipeline.expand(source, trace.observe)
        forest = expansion.forest
        best = polished(pipeline.rank(forest, n))
    except HalogenError as error:
        return Account(id=source.id, error=str(error.at(source.place)))
    reasons = [_reasons(ranker, forest, ranked.words) for ranked, _ in best]
    winning_path = reasons[0].path if reasons[0] else None
    return Account(
        id=source.id,
        realizations=[realization for _, realization in best],
        paths=forest.paths,
        warnings=list(expansion.warnings),
        fell_back=expansion.fell_back,
        shares=[_shares(found, ranked.score) for found, (ranked, _) in zip(reasons, best, strict=True)],
        choices=trace.choices(winning_path) if winning_path else [],
        rules=trace.rules(),
        want=None if want is None else _wanted(want, ranker, forest, trace, best),
        picture=sketch(forest, winning_path, nodes),
    )


def _reasons(ranker: Ranker, forest: Forest, words: tuple[Word, ...]) -> Explanation | None:
    return ranker.explain(forest, [token for word in words for token in word.tokens])


def _shares(reasons: Explanation | None, score: float) -> dict[str, float]:
    if reasons is None:
        return {}
    lost = score - reasons.score
    # Adding zero turns -0.0 into 0.0.
    shares = {name: share + 0.0 for name, share in reasons.shares.items()}
    return shares | {SEARCH: lost} if abs(lost) > _ROUNDING else shares


def _wanted(
    sentence: str, ranker: Ranker, forest: Forest, trace: Trace, best: list[tuple[Ranked, Realization]]
) -> Wanted:
    near = {path.words: polish(path.words)[0] for path in candidates(forest, sentence, ranker.scorer(forest))}
    near |= {ranked.words: each.text for ranked, each in best if same_sentence(each.text, sentence)}
    if not near:
        return Wanted(sentence, False, missing=missing_words(forest, sentence))
    held = [(_reasons(ranker, forest, words), text) for words, text in near.items() if same_sentence(text, sentence)]
    scored = [(reasons, text) for reasons, text in held if reasons]
    if not scored:
        return Wanted(sentence, False, next(iter(near.values())))
    reasons, text = max(scored, key=lambda each: each[0].score)
    lead = reasons.score - best[0][0].score
    margin = lead if abs(lead) > _ROUNDING else 0.0
    shares = _shares(reasons, reasons.score)
    return Wanted(sentence, True, text, reasons.score, margin, shares, trace.choices(reasons.path))
