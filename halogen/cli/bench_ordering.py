"""`halogen bench --amalgam` and `--shared-task`: the experiments on unordered dependency trees."""

import argparse
import json
import sys
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from halogen.amalgam import shared_task, tables
from halogen.amalgam.decision_tree import classifier_type
from halogen.amalgam.experiment import Experiment
from halogen.amalgam.systems import TABLES
from halogen.cli import FAILED
from halogen.cli.options import realizer_from, whole_number
from halogen.cli.progress import progress_bar
from halogen.cli.treebanks import entries_from, short_names
from halogen.errors import HalogenError
from halogen.realizer import Realizer
from halogen.treebank import conll
from halogen.treebank.inputs import read_entries
from halogen.treebank.penn import find_files

_FOLDER = "{folder}"
_AMALGAM_ONLY = ("train", "train_size", "scramblings")
_LEVELS_ONLY = ("level", "report", "iocc", "ablation")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("experiments on unordered dependency trees, in place of the levels")
    group.add_argument(
        "--amalgam", type=int, choices=TABLES, help="train Amalgam's models and print this table of Ringger et al. 2004"
    )
    group.add_argument(
        "--train",
        action="append",
        metavar="TREEBANK",
        help="what to train them on (may repeat). By default each TREEBANK is a test of its own, trained on the file "
        f"`train` beside it, and {_FOLDER} in --model and --lm stands for the name of its folder",
    )
    group.add_argument(
        "--train-size", type=whole_number(1), metavar="N", help="the most sentences to train on (default: the paper's)"
    )
    group.add_argument(
        "--scramblings", type=whole_number(1), metavar="N", help="to average over (default: 25 if greedy, else 4)"
    )
    group.add_argument(
        "--shared-task",
        type=Path,
        metavar="REFERENCES",
        help="realize the CoNLL-U inputs in TREEBANK, and score them as the Surface Realisation shared task does",
    )
    group.add_argument("--no-hints", action="store_true", help="ignore the shared task's lin= hints")


def refuse_idle_options(args: argparse.Namespace) -> None:
    """Refuse the options that would have no effect in the experiment that is called for."""
    idle = [] if args.amalgam else [(name, "needs --amalgam") for name in _AMALGAM_ONLY]
    if not args.shared_task:
        idle.append(("no_hints", "needs --shared-task"))
    if args.amalgam:
        idle += [(name, "does not go with --amalgam") for name in _LEVELS_ONLY]
    if args.shared_task:
        idle += [(name, "does not go with --shared-task") for name in (*_LEVELS_ONLY, "amalgam", "running_text")]
    for name, reason in idle:
        if getattr(args, name):
            raise HalogenError(f"--{name.replace('_', '-')} {reason}")


def run(args: argparse.Namespace, files: list[Path], signature: str) -> int:
    errors = _amalgam(args, files, signature) if args.amalgam else _shared_task(args, files, signature)
    for error in dict.fromkeys(errors):
        print(error, file=sys.stderr)
    return FAILED if errors else 0


def _amalgam(args: argparse.Namespace, files: list[Path], signature: str) -> list[str]:
    classifier_type()  # A missing scikit-learn is reported before the treebanks are read.
    table = TABLES[args.amalgam]
    comparisons, errors = {}, []
    for name, (training, test) in _tests(args, files).items():
        # The shipped model is English, as Table 2 is.
        realizer = _realizer(args, test[0]) if args.model or args.amalgam == 2 else None
        entries = list(entries_from(test, args))
        if not entries:
            raise HalogenError(f"{test[0]}: there are no sentences to order")
        size = args.train_size or table.training_sentences
        experiment = Experiment(list(read_entries(training)), entries, size, args.seed)
        systems = progress_bar([*table.published, *(table.ours if realizer else ())], desc=name)
        comparisons[name] = experiment.compare(systems, realizer, args.scramblings, args.jobs)
        errors += experiment.errors
    signature += f"|amalgam:{args.amalgam}|train:{short_names(args.train or [], 'train')}"
    print((tables.as_json if args.format == "json" else tables.as_text)(comparisons, table, signature))
    return errors


def _tests(args: argparse.Namespace, files: list[Path]) -> dict[str, tuple[list[Path], list[Path]]]:
    """The training files and test files of each test, by its name."""
    if args.train:
        return {"test": (find_files(args.train), files)}
    beside = {file: file.with_name("train" + "".join(file.suffixes)) for file in files}
    for file, training in beside.items():
        if not training.is_file() or training == file:
            raise HalogenError(f"{file}: found no other file {training.name} beside it; name one with --train")
    return {str(file): ([training], [file]) for file, training in beside.items()}


def _realizer(args: argparse.Namespace, test: Path) -> Realizer:
    folder = test.resolve().parent.name
    models = {
        "model": args.model and args.model.replace(_FOLDER, folder),
        "lm": [path.replace(_FOLDER, folder) for path in args.lm],
    }
    return realizer_from(argparse.Namespace(**vars(args) | models))


def _shared_task(args: argparse.Namespace, files: list[Path], signature: str) -> list[str]:
    if not args.treebanks:
        raise HalogenError("--shared-task needs the file of inputs too")
    inputs = list(islice((entry for file in files for entry in conll.read_file(file)), args.limit))
    references = list(islice(conll.read_file(args.shared_task), args.limit))
    if not inputs:
        raise HalogenError("there are no sentences to realize")
    scores, errors = shared_task.score(inputs, references, realizer_from(args), not args.no_hints, args.jobs)
    hints = "no" if args.no_hints else "yes"
    signature += f"|references:{short_names([args.shared_task])}|hints:{hints}|bleu:nltk-method2"
    if args.format == "json":
        print(json.dumps({"format": 1, "signature": signature, **asdict(scores)}, indent=2))
    else:
        print(
            f"sentences      {scores.sentences:,}\n"
            f"coverage %     {scores.coverage:.1f}\n"
            f"BLEU           {scores.bleu:.2f} (projective oracle {scores.oracle_bleu:.2f})\n"
            f"exact match %  {scores.exact:.1f} (projective oracle {scores.oracle_exact:.1f})\n\n{signature}"
        )
    return errors
