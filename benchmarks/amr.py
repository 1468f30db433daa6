"""Realize an AMR corpus and score it against its ::snt lines. docs/semantics.md has the figures.

Usage: python benchmarks/amr.py [--ranker ngram] [--show] CORPUS.amr[.xz]...
"""

import argparse
from pathlib import Path

from halogen import Realizer
from halogen.bench.metrics import bleu, bleu_interval
from halogen.notation.text import read_text
from halogen.textfile import read_lines
from halogen.treebank.tree import comparable


def compared(tokens: list[str]) -> list[str]:
    return [comparable(token) for token in tokens]


def report(path: Path, realizer: Realizer, show: bool) -> None:
    graphs = list(read_text(read_lines(path), str(path), amr=True))
    references, outputs, by_rules = [], [], 0
    for graph, result in zip(graphs, realizer.generate_many(graphs), strict=True):
        sentence = dict(graph.metadata).get("snt", "")
        best = result.realizations[0] if result.realizations else None
        references.append(compared(sentence.split()))
        outputs.append(compared(best.tokens) if best else [])  # A failure counts as an empty sentence.
        by_rules += bool(best) and not result.fell_back
        if show:
            print(result.id, sentence, best.text if best else result.error, *result.warnings, sep="\n  ")
    low, high = bleu_interval(references, outputs, seed=0)
    print(
        f"{path.name}: {len(graphs)} graphs, {sum(map(bool, outputs))} realized, {by_rules} without the fallback; "
        f"BLEU {100 * bleu(references, outputs):.1f} (95%: {100 * low:.1f} to {100 * high:.1f}); "
        f"length ratio {sum(map(len, outputs)) / sum(map(len, references)):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
    parser.add_argument("--ranker", choices=["full", "ngram"], default="full")
    parser.add_argument("--show", action="store_true", help="print each sentence beside its reference")
    args = parser.parse_args()
    realizer = Realizer(ranker=args.ranker)
    for path in args.corpora:
        report(path, realizer, args.show)


if __name__ == "__main__":
    main()
