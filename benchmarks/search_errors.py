"""The share of inputs on which the default beam misses a sentence that scores higher.

A miss is proved by a much wider search, or by the treebank's own sentence. Run:

    python benchmarks/search_errors.py [TREEBANK...] [--section NN] [--limit N] [--level LEVEL]...
"""

import argparse
import os
from functools import partial

from halogen import HalogenError, Realizer
from halogen.cli.treebanks import add_treebank_arguments, entries_from
from halogen.parallel import ordered_map
from halogen.ranker.search import DEFAULT_BEAM
from halogen.realizer import pipeline_of
from halogen.treebank.inputs import Conversion, Entry
from halogen.treebank.levels import LEVELS
from halogen.treebank.penn import find_files
from halogen.treebank.sample import REPORTING_SECTION, wsj_sample

WIDE_BEAM = 4 * DEFAULT_BEAM
ROUNDING = 1e-4


def is_search_error(realizer: Realizer, conversion: Conversion, entry: Entry) -> bool | None:
    """None if the input can't be realized."""
    pipeline = pipeline_of(realizer, permute=conversion.permutes)
    try:
        forest = pipeline.expand(conversion.written(entry)[0]).forest
    except HalogenError:
        return None
    ranker = pipeline.ranker
    rivals = [ranker.best(forest, beam=WIDE_BEAM)[0], ranker.explain(forest, entry.tokens)]
    return max(rival.score for rival in rivals if rival) > ranker.best(forest)[0].score + ROUNDING


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("treebanks", nargs="*", help="default: NLTK's sample of the Wall Street Journal")
    parser.add_argument("--level", choices=LEVELS, action="append")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    add_treebank_arguments(parser)
    args = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    section = args.section if args.treebanks else args.section or REPORTING_SECTION
    entries = list(entries_from(find_files(args.treebanks or [wsj_sample()], section), args))
    print(f"beam {DEFAULT_BEAM} against beam {WIDE_BEAM} and the treebank's sentence")
    for level in args.level or LEVELS:
        test = partial(is_search_error, Realizer(), Conversion(level, args.seed, args.iocc))
        errors = [error for error in ordered_map(test, entries, args.jobs) if error is not None]
        print(f"{level:8} {sum(errors) / (len(errors) or 1):6.1%} of {len(errors):,}")


if __name__ == "__main__":
    main()
