"""`halogen convert`: treebank trees in, inputs out."""

import argparse
import sys

from halogen import limits
from halogen.cli import FAILED
from halogen.cli.treebanks import add_treebank_arguments, entries_from
from halogen.treebank.inputs import Conversion, require_levels
from halogen.treebank.levels import LEVELS
from halogen.treebank.penn import find_files

_CALLS_PER_BRACKET = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("treebanks", nargs="+", metavar="TREEBANK", help="files of trees, or folders")
    parser.add_argument("--level", type=str.lower, choices=LEVELS, required=True, help="how much the inputs state")
    add_treebank_arguments(parser)


def run(args: argparse.Namespace) -> int:
    files = find_files(args.treebanks, args.section)
    require_levels(files, [args.level])
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _CALLS_PER_BRACKET * limits.DEPTH))
    conversion = Conversion(args.level, args.seed, args.iocc)
    status, entry = 0, None
    for entry in entries_from(files, args):
        text, error = conversion.written(entry)
        print(text, end="\n\n")
        if error:
            print(error, file=sys.stderr)
            status = FAILED
    if entry is None:
        print("halogen: warning: there are no sentences to convert", file=sys.stderr)
    return status
