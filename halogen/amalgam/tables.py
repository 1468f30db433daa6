"""The results of Amalgam's experiments, as text or JSON."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from itertools import pairwise

from halogen.amalgam.experiment import Comparison
from halogen.amalgam.scores import SHUFFLES
from halogen.amalgam.systems import Table
from halogen.bench.columns import aligned

_COLUMNS = {
    "distance %": "{distance:.2f}",
    "exact %": "{exact:.1f}",
    "BLEU": "{bleu:.3f}",
    "accuracy %": "{accuracy:.1f}",
    "coverage %": "{coverage:.1f}",
    "ms": "{ms:.1f}",
    "scramblings": "{scramblings}",
    "narrowed": "{narrowed:.0f}",
}
_NOTE = (
    "distance: mean per-constituent edit distance. ms: for each sentence.\n"
    "narrowed: constituents for which the exhaustive search had to drop states.\n"
    f"p: of the difference in distance from the next better system, by paired randomization ({SHUFFLES:,} shuffles)."
)


def as_text(comparisons: Mapping[str, Comparison], table: Table, signature: str) -> str:
    published = [[system.name, *(f"{figure:g}" for figure in figures)] for system, figures in table.published.items()]
    blocks = [_block(name, comparison) for name, comparison in comparisons.items()]
    paper = aligned([["", *table.headings], *published], str.rjust)
    blocks.append(f"As published by Ringger et al. 2004, on other data\n{paper}")
    return "\n\n".join([*blocks, f"{_NOTE}\n{signature}"])


def _block(name: str, comparison: Comparison) -> str:
    ranked = sorted(comparison.scores, key=lambda system: comparison.scores[system].distance)
    p_values = {frozenset(pair): p for pair, p in comparison.p_values.items()}
    to_better = {worse: f"{p_values[frozenset((better, worse))]:.4f}" for better, worse in pairwise(ranked)}
    rows = [
        [system, *(cell.format(**asdict(scores)) for cell in _COLUMNS.values()), to_better.get(system, "")]
        for system, scores in comparison.scores.items()
    ]
    title = f"{name}: {comparison.test_sentences:,} sentences, after training on {comparison.training_sentences:,}"
    return f"{title}\n{aligned([['', *_COLUMNS, 'p'], *rows], str.rjust)}"


def as_json(comparisons: Mapping[str, Comparison], table: Table, signature: str) -> str:
    results = {
        name: {
            "training_sentences": comparison.training_sentences,
            "sentences": comparison.test_sentences,
            "systems": {system: asdict(scores) for system, scores in comparison.scores.items()},
            "differences": [{"systems": pair, "p": p} for pair, p in comparison.p_values.items()],
        }
        for name, comparison in comparisons.items()
    }
    paper = {system.name: dict(zip(table.headings, row, strict=True)) for system, row in table.published.items()}
    return json.dumps({"format": 1, "signature": signature, "results": results, "paper": paper}, indent=2)
