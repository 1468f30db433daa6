"""The benchmark as one HTML page: a chart, the table, and each mismatch as a word diff beside its input."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from html import escape
from importlib.resources import files

from halogen.bench import table
from halogen.bench.causes import cause
from halogen.bench.summary import PUBLISHED, Summary
from halogen.bench.trials import Trial

_BAR_LENGTH, _BAR_HEIGHT, _LABEL_WIDTH = 300, 14, 70


def page(summaries: Mapping[str, Summary], trials: Mapping[str, Sequence[Trial]], signature: str) -> Iterator[str]:
    """The page, piece by piece. It needs no other file and runs no script."""
    style = files("halogen.bench").joinpath("report.css").read_text(encoding="utf-8")
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>halogen benchmark</title>\n'
    yield f"<style>\n{style}</style>\n<h1>halogen benchmark</h1>\n<p><code>{escape(signature)}</code></p>\n"
    yield '<p><span class="key ours"></span> halogen <span class="key paper"></span> the paper</p>\n'
    yield _chart("Exact match, %", summaries, "exact", 100, ".1f")
    yield _chart("BLEU", summaries, "bleu", 1, ".3f")
    yield _table(summaries)
    for level, of_level in trials.items():
        yield from _mismatches(level, of_level)
    yield "</html>\n"


def _chart(title: str, summaries: Mapping[str, Summary], field: str, highest: float, style: str) -> str:
    shapes = []
    for row, (level, summary) in enumerate(summaries.items()):
        top = 3 * row * _BAR_HEIGHT
        shapes.append(f'<text y="{top + _BAR_HEIGHT + 4}">{level}</text>')
        for y, whose, figures in ((top, "ours", summary), (top + _BAR_HEIGHT, "paper", PUBLISHED[level])):
            value = getattr(figures, field)
            length = round(_BAR_LENGTH * value / highest)
            shapes.append(f'<rect class="{whose}" x="{_LABEL_WIDTH}" y="{y}" width="{length}" height="{_BAR_HEIGHT}"/>')
            shapes.append(f'<text x="{_LABEL_WIDTH + length + 4}" y="{y + _BAR_HEIGHT - 3}">{value:{style}}</text>')
    size = f'width="{_BAR_LENGTH + 2 * _LABEL_WIDTH}" height="{3 * len(summaries) * _BAR_HEIGHT}"'
    picture = f'<svg role="img" aria-label="{title}" {size}>{"".join(shapes)}</svg>'
    return f"<figure><figcaption>{title}</figcaption>{picture}</figure>\n"


def _table(summaries: Mapping[str, Summary]) -> str:
    headings, *rows = table.cells(summaries)
    lines = ["".join(f"<th>{heading}</th>" for heading in headings)]
    lines += [f"<th>{heading}</th>" + "".join(f"<td>{cell}</td>" for cell in cells) for heading, *cells in rows]
    return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + f"</table>\n<p>{escape(table.NOTE)}</p>\n"


def _mismatches(level: str, trials: Sequence[Trial]) -> Iterator[str]:
    groups: dict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        if not trial.is_exact:
            groups[cause(trial)].append(trial)
    yield f"<h2>Mismatches at {level}: {sum(map(len, groups.values())):,} of {len(trials):,}</h2>\n"
    if groups:
        yield "<p><del>Only in the treebank</del> <ins>only in the output</ins></p>\n"
    for name, group in sorted(groups.items(), key=lambda item: -len(item[1])):
        yield f"<details><summary>{name}: {len(group):,}</summary>\n"
        for trial in group:
            said = escape(trial.error) if trial.error else word_diff(trial.reference, trial.output)
            yield f"<article><p><b>{escape(trial.id)}</b><br>{said}</p><pre>{escape(trial.input)}</pre></article>\n"
        yield "</details>\n"


def word_diff(reference: Sequence[str], output: Sequence[str]) -> str:
    pieces = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, reference, output, False).get_opcodes():
        old, new = escape(" ".join(reference[start:end])), escape(" ".join(output[new_start:new_end]))
        pieces += [old] if change == "equal" else [old and f"<del>{old}</del>", new and f"<ins>{new}</ins>"]
    return " ".join(filter(None, pieces))
