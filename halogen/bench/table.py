"""The paper's Figure 7, with our figures beside the paper's, as text or JSON."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from halogen.bench.columns import aligned
from halogen.bench.summary import PUBLISHED, Summary

NOTE = (
    "In brackets: Langkilde-Geary 2002 (for order, Ringger et al. 2004), on section 23 of the Wall Street Journal.\n"
    "The 2002 paper scores only the sentences that it covered; here a failure counts as an empty output."
)

_LARGEST_PLAIN_COUNT = 99_999
_LARGEST_JSON_COUNT = 10**308


def _count(number: float) -> str:
    return f"{number:,.0f}" if number <= _LARGEST_PLAIN_COUNT else f"{Decimal(number):.0e}"


def _milliseconds(time: float) -> str:
    """The paper's times are whole numbers."""
    return _TENTHS(time) if isinstance(time, float) else _count(time)


_TENTHS, _THOUSANDTHS = "{:.1f}".format, "{:.3f}".format

# Each row's heading, the field that it shows, and how.
_ROWS: tuple[tuple[str, str, Callable[[Any], str]], ...] = (
    ("sentences", "sentences", _count),
    ("coverage %", "coverage", _TENTHS),
    ("  without fallback", "coverage_without_fallback", _TENTHS),
    ("exact match %", "exact", _TENTHS),
    ("  95% interval", "exact_interval", lambda ends: "-".join(map(_TENTHS, ends))),
    ("BLEU", "bleu", _THOUSANDTHS),
    ("  95% interval", "bleu_interval", lambda ends: "-".join(map(_THOUSANDTHS, ends))),
    ("string accuracy %", "accuracy", _TENTHS),
    ("constituent distance %", "constituent_distance", _TENTHS),
    ("paths, median", "median_paths", _count),
    ("paths, largest", "max_paths", _count),
    ("ms to rank, mean", "ranking_ms", _milliseconds),
    ("ms in all, mean", "total_ms", _milliseconds),
    ("  median", "median_ms", _TENTHS),
    ("  slowest", "slowest_ms", _TENTHS),
)


def cells(summaries: Mapping[str, Summary]) -> list[list[str]]:
    """A row of headings, then a row for each figure that some level has."""
    rows = [["", *summaries]]
    for heading, field, show in _ROWS:
        row = []
        for level, summary in summaries.items():
            ours, published = getattr(summary, field), getattr(PUBLISHED[level], field, None)
            row.append(("" if ours is None else show(ours)) + ("" if published is None else f" ({show(published)})"))
        if any(row):
            rows.append([heading, *row])
    return rows


def as_text(summaries: Mapping[str, Summary], signature: str) -> str:
    return "\n".join([aligned(cells(summaries)), "", NOTE, signature])


def as_json(summaries: Mapping[str, Summary], signature: str) -> str:
    levels = {
        level: {name: _portable(value) for name, value in asdict(summary).items()} | {"paper": asdict(PUBLISHED[level])}
        for level, summary in summaries.items()
    }
    return json.dumps({"format": 1, "signature": signature, "levels": levels}, indent=2)


def _portable(value: object) -> object:
    """A count too large for any JSON reader's numbers is written as a string, such as "3e+400"."""
    return _count(value) if isinstance(value, int) and value > _LARGEST_JSON_COUNT else value
