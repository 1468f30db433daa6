"""Train an n-gram language model on plain text, or measure how well models fit a text."""

import argparse
import sys
from itertools import chain
from pathlib import Path

from halogen.lm_training.corpus import read_sentences
from halogen.lm_training.perplexity import measure
from halogen.lm_training.training import ORDERS, Settings, train
from halogen.ranker.ngram import language_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    training = actions.add_parser("train", help="write a modified Kneser-Ney model as an ARPA file")
    scoring = actions.add_parser("perplexity", help="measure how well a model predicts a text")
    for action in (training, scoring):
        action.add_argument(
            "texts", nargs="+", type=Path, metavar="TEXT", help="UTF-8 text, a paragraph a line; plain, .gz or .xz"
        )
    _add_training_arguments(training)
    scoring.add_argument(
        "--lm", action="append", default=[], metavar="MODEL", help="a model, or `default`; repeat it to interpolate"
    )


def _add_training_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="MODEL", help="the ARPA file to write")
    parser.add_argument(
        "--order", type=int, choices=ORDERS, default=Settings.order, help="the longest n-gram (default: %(default)s)"
    )
    parser.add_argument(
        "--prune",
        nargs="+",
        type=int,
        default=Settings.prune,
        metavar="COUNT",
        help="for each order from 1, drop n-grams seen at most this often, as in 0 1 1 (default: keep all)",
    )
    parser.add_argument(
        "--min-count",
        type=int,
        default=Settings.min_count,
        metavar="N",
        help="a word seen less often becomes <rare> (default: %(default)s)",
    )
    parser.add_argument(
        "--min-name-count",
        type=int,
        default=Settings.min_name_count,
        metavar="N",
        help="a capitalized word seen less often becomes <name> (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    if args.action == "train":
        _train(args)
    else:
        fit = measure(language_model(args.lm), chain.from_iterable(map(read_sentences, args.texts)))
        print(f"perplexity {fit.perplexity:.2f} on {fit.tokens:,} tokens, leaving out {fit.unknown:,} unknown")
    return 0


def _train(args: argparse.Namespace) -> None:
    summary = train(args.texts, args.output, Settings(args.order, args.prune, args.min_count, args.min_name_count))
    if orders := ", ".join(map(str, summary.orders_with_default_discounts)):
        print(
            f"warning: too little varied text to estimate discounts; fixed ones serve order {orders}", file=sys.stderr
        )
    sizes = ", ".join(f"{size:,} {order}-grams" for order, size in enumerate(summary.ngrams, 1))
    print(f"{args.output}: {sizes}, from {summary.tokens:,} tokens in {summary.sentences:,} sentences")
