"""Train the ranker's model of order and choices on treebanks."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from halogen.cli.options import whole_number
from halogen.errors import HalogenError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("treebanks", nargs="+", metavar="TREEBANK", help="Penn-style or CoNLL files, or folders")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="MODEL", help="the model file to write")
    parser.add_argument(
        "--dev",
        nargs="+",
        action="extend",
        default=[],
        metavar="TREEBANK",
        help="trees to tune the feature weights on (default: hold out some of the training trees)",
    )
    parser.add_argument(
        "--text", nargs="+", action="extend", default=[], type=Path, help="plain text to derive word vectors from"
    )
    parser.add_argument(
        "--lm", action="append", default=[], metavar="MODEL", help="the n-gram model that will rank beside this one"
    )
    parser.add_argument(
        "--grammar", action="append", default=[], metavar="FILE", help="rules to try before the built-in (may repeat)"
    )
    parser.add_argument(
        "--epochs", type=whole_number(1), default=6, metavar="N", help="passes over the data (default: %(default)s)"
    )
    parser.add_argument("--seed", type=whole_number(0), default=0, metavar="S", help="(default: %(default)s)")
    parser.add_argument(
        "--jobs", type=whole_number(1), default=os.cpu_count() or 1, metavar="J", help="processes (default: all cores)"
    )


def run(args: argparse.Namespace) -> int:
    if not find_spec("scipy"):
        raise HalogenError("training needs SciPy: pip install 'halogen-realizer[train]'")
    from halogen.training.pipeline import Settings, train

    if args.output.is_dir() or not os.access(args.output.parent, os.W_OK):
        raise HalogenError(f"{args.output}: can't write a file there")
    settings = Settings(args.dev, args.text, args.lm, args.grammar, args.epochs, args.seed, args.jobs)
    train(args.treebanks, args.output, settings, _report)
    return 0


def _report(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
