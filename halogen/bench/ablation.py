"""What each learned feature adds: the n-gram model alone, then with order, then with choices too."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from halogen.bench.columns import aligned
from halogen.bench.summary import Summary
from halogen.ranker.learned import SHIPPED
from halogen.ranker.model import load, save

Results = Mapping[str, Mapping[str, Summary]]
"""For each ranker, the summary of each level."""


def rankers(model: str | None, folder: Path) -> dict[str, dict[str, str | None]]:
    """The options of each of the three rankers. The second needs a model file, which goes in the folder."""
    models = load(model or SHIPPED).items()
    without_choices = {kind: replace(each, weights=each.weights._replace(choices=0.0)) for kind, each in models}
    save(without_choices, order_only := folder / "order-only.npz")
    return {
        "n-gram": {"ranker": "ngram", "model": None},
        "+ order": {"ranker": "full", "model": str(order_only)},
        "+ choices": {"ranker": "full", "model": model},
    }


def as_text(results: Results, signature: str) -> str:
    rows = [["", *next(iter(results.values()))]]
    rows += [[name, *(f"{s.exact:.1f} / {s.bleu:.3f}" for s in levels.values())] for name, levels in results.items()]
    return "\n".join([aligned(rows), "", "Exact match % / BLEU.", signature])


def as_json(results: Results, signature: str) -> str:
    figures = {
        name: {level: {"exact": summary.exact, "bleu": summary.bleu} for level, summary in levels.items()}
        for name, levels in results.items()
    }
    return json.dumps({"format": 1, "signature": signature, "ablation": figures}, indent=2)
