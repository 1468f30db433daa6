"""`halogen bench`: regenerates a treebank, and scores the result beside the papers' figures."""

import argparse
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from halogen import __version__
from halogen.bench import ablation, report, table
from halogen.bench.summary import Summary, summarize
from halogen.bench.trials import Experiment, Trial
from halogen.cli import FAILED, bench_ordering
from halogen.cli.options import add_realizer_arguments, realizer_from, whole_number
from halogen.cli.treebanks import add_treebank_arguments, entries_from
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
        help=f"files of trees, plain or .xz, or folders (default: section {REPORTING_SECTION} of NLTK's sample)",
    )
    parser.add_argument("--level", type=str.lower, choices=LEVELS, action="append", help="may repeat (default: all)")
    add_treebank_arguments(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text", help="of the table (default text)")
    parser.add_argument("--report", type=Path, metavar="FILE.html", help="also write a chart and every mismatch")
    parser.add_argument(
        "--jobs", type=whole_number(1), default=_cores(), metavar="J", help="worker processes (default: all cores)"
    )
    parser.add_argument(
        "--ablation", action="store_true", help="compare the n-gram model alone, plus order, and plus choices"
    )
    add_realizer_arguments(parser)
    bench_ordering.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if bench_ordering.is_wanted(args):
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
        page = args.report and stack.enter_context(args.report.open("w", encoding="utf-8"))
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _files(args: argparse.Namespace) -> list[Path]:
    if args.treebanks:
        return find_files(args.treebanks, args.section)
    if args.section not in (None, "00", REPORTING_SECTION):
        raise HalogenError(f"NLTK's sample has sections 00 and 01 only: give the path of section {args.section}")
    return find_files([wsj_sample()], args.section or REPORTING_SECTION)


def _run_level(experiment: Experiment, jobs: int) -> list[Trial]:
    count = len(experiment.entries)
    tqdm.monitor_interval = 0  # No thread of its own, since workers are forked.
    trials = ordered_map(experiment.trial, range(count), min(jobs, count))
    return list(tqdm(trials, experiment.conversion.level, count, leave=False, unit=" sentences", disable=None))


def _signature(args: argparse.Namespace, levels: list[str]) -> str:
    """All that the figures depend on."""

    def names(paths: list[str], default: str = "") -> str:
        return "+".join("/".join(Path(path).parts[-2:]) for path in paths) or default

    settings = {
        "version": __version__,
        "data": names(args.treebanks, "nltk-wsj-sample"),
        "section": args.section or ("" if args.treebanks else REPORTING_SECTION),
        "running-text": args.running_text and "yes",
        "limit": args.limit,
        "level": "+".join(levels),
        "iocc": args.iocc and "yes",
        "seed": str(args.seed),
        "ranker": args.ranker,
        "lm": names(args.lm, "default"),
        "model": args.ranker == "full" and names([args.model] if args.model else [], "default"),
        "beam": "default" if args.beam is None else str(args.beam),
        "grammar": names(args.grammar),
        "plain": args.plain and "yes",
        "defaults": "+".join(f"{name}={value}" for name, value in args.default),
        "case": "lower",
        "tok": "treebank",
    }
    return "|".join(f"{name}:{value}" for name, value in settings.items() if value)
