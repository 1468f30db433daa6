"""`halogen generate`: inputs in, sentences out."""

import argparse
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain

from halogen import limits
from halogen.batch import Job, Report
from halogen.cli import FAILED, INTERRUPTED
from halogen.cli.options import add_form_argument, add_realizer_arguments, realizer_from, whole_number
from halogen.cli.progress import progress_bar
from halogen.errors import HalogenError
from halogen.notation.files import STANDARD_INPUT, Entry, split_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="files of inputs; - or none for standard input")
    parser.add_argument("-n", type=whole_number(1, limits.BEST), default=1, help="sentences for each input (default 1)")
    parser.add_argument("--format", choices=("text", "jsonl"), default="text", help="of the output (default text)")
    parser.add_argument("--tokenized", action="store_true", help="print Penn Treebank tokens in place of text")
    add_form_argument(parser)
    parser.add_argument("--jobs", type=whole_number(1), default=1, metavar="J", help="worker processes (default 1)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster that has this scheduler")
    add_realizer_arguments(parser)


def run(args: argparse.Namespace) -> int:
    paths = args.files or [STANDARD_INPUT]
    for path in paths:
        if path != STANDARD_INPUT:
            _require_file(path)
    job = Job(realizer_from(args), args.n, as_json=args.format == "jsonl", tokenized=args.tokenized)
    entries = chain.from_iterable(_entries(path, args) for path in paths)
    printer = _Printer(shows_progress=(args.jobs > 1 or bool(args.scheduler)) and sys.stderr.isatty())
    try:
        with closing(printer), closing(job.run(entries, args.jobs, args.scheduler)) as reports:
            printer.print_all(reports)
    except HalogenError as error:
        print(f"halogen: {error}; {printer.position()}", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        print(f"halogen: interrupted; {printer.position()}", file=sys.stderr)
        return INTERRUPTED
    return FAILED if printer.any_failed else 0


def _entries(path: str, args: argparse.Namespace) -> Iterator[Entry]:
    entry = None
    for entry in split_file(path, args.amr, args.form):
        yield entry
    if entry is None and path != STANDARD_INPUT:
        print(f"{path}: warning: the file holds no input", file=sys.stderr)


def _require_file(path: str) -> None:
    """A mistyped name is reported before any output."""
    if not os.path.exists(path):
        raise HalogenError(f"{path}: no such file")
    if os.path.isdir(path):
        raise HalogenError(f"{path}: is a directory, not a file")
    if not os.access(path, os.R_OK):
        raise HalogenError(f"{path}: permission denied")


class _Printer:
    """Writes each report whole and at once, and knows how far it has got."""

    def __init__(self, shows_progress: bool) -> None:
        self.any_failed = False
        self._written = 0
        self._last: Report | None = None
        self._writing = self._interrupted = False
        self._bar = progress_bar(unit=" inputs") if shows_progress else None

    def print_all(self, reports: Iterable[Report]) -> None:
        with self._holding_interrupts():
            for report in reports:
                self._writing = True
                self._print(report)
                self._writing = False
                if self._interrupted:
                    raise KeyboardInterrupt

    def position(self) -> str:
        if self._last is None:
            return "stopped before the first input"
        where = f", the last of them at {self._last.place}" if self._last.place else ""
        return f"stopped after {self._written} input{'s' * (self._written > 1)}{where}"

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _print(self, report: Report) -> None:
        if self._bar is not None and (report.messages or sys.stdout.isatty()):
            self._bar.clear()
        sys.stdout.write(report.output)
        sys.stdout.flush()
        for message in report.messages:
            print(message, file=sys.stderr)
        self.any_failed |= report.failed
        self._written += 1
        self._last = report
        if self._bar is not None:
            self._bar.update()

    @contextmanager
    def _holding_interrupts(self) -> Iterator[None]:
        """The first Ctrl-C waits for the report being written, so that the output ends with a whole one."""

        def interrupt(*_: object) -> None:
            if self._interrupted or not self._writing:
                raise KeyboardInterrupt
            self._interrupted = True

        previous = signal.getsignal(signal.SIGINT)
        if threading.current_thread() is not threading.main_thread() or previous is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous)
