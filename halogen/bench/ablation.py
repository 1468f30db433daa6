"""What each learned feature adds: the n-gram model alone, then with order, then with choices too."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from halogen.bench.summary import Summary
from halogen.ranker.learned import SHIPPED
from halogen.ranker.model import load, save
from halogen.ranker.weights import NGRAM_ALONE

Results = Mapping[str, Mapping[str, Summary]]
"""For each ranker, the summary of each level."""


def rankers(model: str | None, folder: Path) -> dict[str, dict[str, str | None]]:
    """The options of each of the three rankers. The second needs a model file, which goes in the folder."""
    without_choices = {}
    for kind, each in load(model or SHIPPED).items():
        weights = each.weights._replace(choices=0.0)
        if each.outcomes and weights.ngram:
            # The rules' priors come back, and stand to the word features as they do without a learned model.
            scale = weights.ngram / NGRAM_ALONE.ngram
            weights = weights._replace(priors=scale * NGRAM_ALONE.priors, length=scale * NGRAM_ALONE.length)
        without_choices[kind] = replace(each, weights=weights)
    save(without_choices, order_only := folder / "order-only.npz")
    return {
        "n-gram": {"ranker": "ngram", "model": None},
        "+ order": {"ranker": "full", "model": str(order_only)},
        "+ choices": {"ranker": "full", "model": model},
    }


def as_text(results: Results, signature: str) -> str:
    rows = [["", *next(iter(results.values()))]]
    rows += [[name, *(f"{s.exact:.1f} / {s.bleu:.3f}" for s in levels.values())] for name, levels in results.items()]
    lines = ["".join(f"{cell:15}" for cell in row).rstrip() for row in rows]
    return "\n".join([*lines, "", "Exact match % / BLEU.", signature])


def as_json(results: Results, signature: str) -> str:
    figures = {
        name: {level: {"exact": summary.exact, "bleu": summary.bleu} for level, summary in levels.items()}
        for name, levels in results.items()
    }
    return json.dumps({"format": 1, "signature": signature, "ablation": figures}, indent=2)
