"""`halogen bench`: regenerates a treebank, and scores the result beside the papers' figures."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from halogen import __version__
from halogen.bench import ablation, report, table
from halogen.bench.summary import Summary, summarize
from halogen.bench.trials import Experiment, Trial
from halogen.cli import FAILED, bench_ordering
from halogen.cli.options import add_realizer_arguments, realizer_from, usable_cores, whole_number
from halogen.cli.progress import progress_bar
from halogen.cli.treebanks import add_treebank_arguments, entries_from, short_names
from halogen.errors import HalogenError
from halogen.parallel import ordered_map
from halogen.treebank.conll import is_conll
from halogen.treebank.inputs import Conversion, Entry, require_levels
from halogen.treebank.levels import LEVELS, ORDER_LEVEL
from halogen.treebank.penn import find_files
from halogen.treebank.sample import REPORTING_SECTION, wsj_sample


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "treebanks",
        nargs="*",
        metavar="TREEBANK",
        help=f"files of trees, or folders (default: section {REPORTING_SECTION} of NLTK's sample)",
    )
    parser.add_argument("--level", type=str.lower, choices=LEVELS, action="append", help="may repeat (default: all)")
    add_treebank_arguments(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text", help="of the table (default text)")
    parser.add_argument("--report", type=Path, metavar="FILE.html", help="also write a chart and every mismatch")
    parser.add_argument(
        "--jobs", type=whole_number(1), default=usable_cores(), metavar="J", help="processes (default: all cores)"
    )
    parser.add_argument(
        "--ablation", action="store_true", help="compare the n-gram model alone, plus order, and plus choices"
    )
    add_realizer_arguments(parser)
    bench_ordering.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    bench_ordering.refuse_idle_options(args)
    if args.amalgam or args.shared_task:
        return bench_ordering.run(args, _files(args), _signature(args, []))
    files = _files(args)
    levels = list(dict.fromkeys(args.level or ([ORDER_LEVEL] if any(map(is_conll, files)) else LEVELS)))
    require_levels(files, levels)
    entries = list(entries_from(files, args))
    if not entries:
        raise HalogenError("there are no sentences to regenerate")
    if args.ablation:
        return _ablate(args, levels, entries)
    realizer = realizer_from(args)
    with ExitStack() as stack:
        # Opened first, so that a path that can't be written is reported before the long run.
        page = args.report and stack.enter_context(_open_report(args.report))
        trials = {
            level: _run_level(Experiment(Conversion(level, args.seed, args.iocc), realizer, entries), args.jobs)
            for level in levels
        }
        summaries = {level: summarize(trials[level], args.seed) for level in levels}
        signature = _signature(args, levels)
        print((table.as_json if args.format == "json" else table.as_text)(summaries, signature))
        if page:
            page.writelines(report.page(summaries, trials, signature))
    errors = dict.fromkeys(trial.error for level in levels for trial in trials[level] if trial.error)
    for error in errors:
        print(error, file=sys.stderr)
    return FAILED if errors else 0


def _ablate(args: argparse.Namespace, levels: list[str], entries: list[Entry]) -> int:
    if args.report or args.ranker != "full":
        raise HalogenError("--ablation sets the ranker itself and writes no report: leave out --ranker and --report")
    results: dict[str, dict[str, Summary]] = {}
    with TemporaryDirectory() as folder:
        for name, options in ablation.rankers(args.model, Path(folder)).items():
            realizer = realizer_from(argparse.Namespace(**vars(args) | options))
            for level in levels:
                trials = _run_level(Experiment(Conversion(level, args.seed, args.iocc), realizer, entries), args.jobs)
                results.setdefault(name, {})[level] = summarize(trials, args.seed)
    print((ablation.as_json if args.format == "json" else ablation.as_text)(results, _signature(args, levels)))
    return 0


def _open_report(path: Path) -> TextIO:
    try:
        return path.open("w", encoding="utf-8")
    except OSError as error:
        raise HalogenError(f"{path}: can't write the report: {error.strerror}") from None


def _files(args: argparse.Namespace) -> list[Path]:
    if args.treebanks:
        return find_files(args.treebanks, args.section)
    if args.section not in (None, "00", REPORTING_SECTION):
        raise HalogenError(f"NLTK's sample has sections 00 and 01 only: give the path of section {args.section}")
    return find_files([wsj_sample()], args.section or REPORTING_SECTION)


def _run_level(experiment: Experiment, jobs: int) -> list[Trial]:
    count = len(experiment.entries)
    trials = ordered_map(experiment.trial, range(count), min(jobs, count))
    return list(progress_bar(trials, desc=experiment.conversion.level, total=count, unit=" sentences"))


def _signature(args: argparse.Namespace, levels: list[str]) -> str:
    """All that the figures depend on."""
    settings = {
        "version": __version__,
        "data": short_names(args.treebanks, "nltk-wsj-sample"),
        "section": args.section or ("" if args.treebanks else REPORTING_SECTION),
        "running-text": args.running_text and "yes",
        "limit": args.limit,
        "level": "+".join(levels),
        "iocc": args.iocc and "yes",
        "seed": str(args.seed),
        "ranker": args.ranker,
        "lm": short_names(args.lm, "default"),
        "model": args.ranker == "full" and short_names([args.model] if args.model else [], "default"),
        "beam": "default" if args.beam is None else str(args.beam),
        "grammar": short_names(args.grammar),
        "plain": args.plain and "yes",
        "defaults": "+".join(f"{name}={value}" for name, value in args.default),
        "case": "lower",
        "tok": "treebank",
    }
    return "|".join(f"{name}:{value}" for name, value in settings.items() if value)
